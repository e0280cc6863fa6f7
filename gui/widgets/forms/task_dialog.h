#pragma once

#include "gui/widgets/forms/form.h"

#include <QSaveFile>
#include <QTimer>

class QProgressBar;

namespace counterfoil::gui {

/// What a finished task comes to.
struct Outcome {
    QString summary;
    Tone tone = Tone::Good;
    Facts::List facts;
    /// For the file that the task made, if it made one.
    QString fileName;
    /// In place of saving that file: it is given the bytes, and the dialog closes.
    std::function<void(const QByteArray&)> take;
};

/// Follows long work on the server, with progress and cancel, and fetches the file that it makes. The rest of the
/// desk can be used meanwhile.
class TaskDialog : public Dialog {
public:
    using Describe = std::function<Outcome(const QJsonValue& result)>;

    TaskDialog(Desk& desk, const QString& title);

    void follow(const std::string& taskId, Describe describe);
    /// Fetches the parts, in order, into a file that appears whole or not at all.
    void save(const QString& path, std::vector<std::string> parts);
    void reject() override;

private:
    void poll();
    void finishTask(const QJsonValue& result);
    void fetchPart(std::size_t part);
    /// False if it could not be written. The last part puts the file in its place.
    bool writePart(std::size_t part, const QByteArray& bytes);
    void showProgress(std::int64_t done, std::int64_t total, const QString& text);
    void end(const QString& text, Tone tone);

    Desk& desk_;
    std::string taskId_;
    Describe describe_;
    bool running_ = false;
    QString summary_;
    std::function<void(const QByteArray&)> take_;
    QByteArray taken_;
    QString path_;
    std::vector<std::string> parts_;
    std::optional<QSaveFile> file_;
    QProgressBar* bar_;
    Label* status_ = new Label({}, Tone::Muted);
    Facts* facts_ = new Facts;
    QPushButton* saveAgain_ = nullptr;
    QPushButton* openFile_ = nullptr;
    QPushButton* leave_ = nullptr;
    std::function<void()> chooseFile_;
    QTimer nextPoll_;
    Pending pending_;
};

/// For FormSpec::done, where the answer is a task's id.
std::function<void(const QJsonValue&)> following(Desk& desk, const QString& title, TaskDialog::Describe describe);

} // namespace counterfoil::gui
