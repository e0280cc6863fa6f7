#include "gui/widgets/forms/task_dialog.h"

#include "gui/widgets/forms/file_choice.h"
#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"

#include <QDesktopServices>
#include <QDir>
#include <QProgressBar>

namespace counterfoil::gui {

std::function<void(const QJsonValue&)> following(Desk& desk, const QString& title, TaskDialog::Describe describe) {
    return [&desk, title, describe = std::move(describe)](const QJsonValue& task) {
        (new TaskDialog(desk, title))->follow(textAt(task, "/id"), describe);
    };
}

TaskDialog::TaskDialog(Desk& desk, const QString& title)
    : Dialog(desk.frame(), title, {}), desk_(desk), bar_(new QProgressBar) {
    bar_->setTextVisible(false);
    add(bar_);
    add(status_->wrapped());
    add(facts_);
    facts_->hide();
    saveAgain_ = addButton(Tr::tr("Save as…"), [this] { chooseFile_(); });
    openFile_ = addButton(Tr::tr("Open the file"), [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(path_)); });
    leave_ = addButton(Tr::tr("Cancel"), [this] { reject(); });
    saveAgain_->hide();
    openFile_->hide();
    nextPoll_.setSingleShot(true);
    connect(&nextPoll_, &QTimer::timeout, this, &TaskDialog::poll);
    showProgress(0, 0, Tr::tr("Starting…"));
    show();
}

void TaskDialog::follow(const std::string& taskId, Describe describe) {
    taskId_ = taskId;
    describe_ = std::move(describe);
    running_ = true;
    poll();
}

void TaskDialog::poll() {
    pending_ = desk_.api().send({pathOf({"tasks", taskId_})}, [this](const Answer& answer) {
        const QJsonValue& task = answer.body;
        const std::string state = textAt(task, "/state");
        if (answer.trouble && answer.trouble->status == 404) {
            end(explain(*answer.trouble), Tone::Bad);
        } else if (answer.trouble) {
            // The work goes on without the desk.
            status_->setText(explain(*answer.trouble));
            nextPoll_.start(std::chrono::seconds(2));
        } else if (state == "done") {
            finishTask(memberAt(task, "/result"));
        } else if (state == "failed") {
            end(Tr::tr("It could not be done: %1").arg(worded(messageAt(task, "/error"))), Tone::Bad);
        } else if (state == "cancelled") {
            end(Tr::tr("Stopped."), Tone::Plain);
        } else {
            const std::int64_t done = numberAt(task, "/done");
            showProgress(done, numberAt(task, "/total"),
                         state == "queued" ? Tr::tr("Starting…") : Tr::tr("Working… %1").arg(showNumber(done)));
            nextPoll_.start(std::chrono::milliseconds(200));
        }
    });
}

void TaskDialog::finishTask(const QJsonValue& result) {
    const Outcome outcome = describe_(result);
    summary_ = outcome.summary;
    facts_->setFacts(outcome.facts);
    facts_->setHidden(outcome.facts.empty());
    end(summary_, outcome.tone);
    if (outcome.fileName.isEmpty() && !outcome.take) {
        return;
    }
    std::vector<std::string> parts;
    parts.reserve(numberAt(result, "/parts"));
    for (std::int64_t part = 0; part < numberAt(result, "/parts"); ++part) {
        parts.push_back(pathOf({"tasks", taskId_, "file", std::to_string(part)}));
    }
    if (outcome.take) {
        take_ = outcome.take;
        save({}, std::move(parts));
        return;
    }
    chooseFile_ = [this, parts, name = outcome.fileName] {
        chooseFileToWrite(this, name, [this, parts](const QString& path) { save(path, parts); });
    };
    saveAgain_->show();
    chooseFile_();
}

void TaskDialog::save(const QString& path, std::vector<std::string> parts) {
    path_ = path;
    parts_ = std::move(parts);
    banner().say({});
    openFile_->hide();
    fetchPart(0);
}

void TaskDialog::fetchPart(std::size_t part) {
    showProgress(static_cast<std::int64_t>(part), std::ssize(parts_), Tr::tr("Saving…"));
    pending_ = desk_.api().send({.path = parts_.at(part), .forFile = true}, [this, part](const Answer& answer) {
        if (answer.trouble) {
            end(explain(*answer.trouble), Tone::Bad);
            return;
        }
        if (take_) {
            taken_ += answer.file;
        } else if (!writePart(part, answer.file)) {
            end(Tr::tr("It could not be done: %1").arg(Tr::tr("%1: %2").arg(path_, file_->errorString())), Tone::Bad);
            return;
        }
        if (part + 1 < parts_.size()) {
            fetchPart(part + 1);
            return;
        }
        if (take_) {
            take_(taken_);
            accept();
            return;
        }
        end(joinSentences({summary_, Tr::tr("Saved as %1").arg(QDir::toNativeSeparators(path_))}), Tone::Good);
        openFile_->show();
    });
}

bool TaskDialog::writePart(std::size_t part, const QByteArray& bytes) {
    if (part == 0 && !file_.emplace(path_).open(QIODevice::WriteOnly)) {
        return false;
    }
    // Flushed here, since committing overlooks a full disk in some versions of Qt.
    return file_->write(bytes) == bytes.size() && file_->flush() && (part + 1 < parts_.size() || file_->commit());
}

void TaskDialog::showProgress(std::int64_t done, std::int64_t total, const QString& text) {
    constexpr int steps = 1000;
    bar_->setMaximum(total > 0 ? steps : 0);
    bar_->setValue(total > 0 ? static_cast<int>(steps * done / total) : 0);
    bar_->show();
    status_->setText(text);
    status_->show();
    leave_->setText(Tr::tr("Cancel"));
}

void TaskDialog::end(const QString& text, Tone tone) {
    running_ = false;
    file_.reset();
    bar_->hide();
    status_->hide();
    leave_->setText(Tr::tr("Close"));
    leave_->setFocus();
    banner().say(text, tone);
}

void TaskDialog::reject() {
    if (!std::exchange(running_, false)) {
        Dialog::reject();
        return;
    }
    // It may have ended meanwhile, so the server has the last word on what became of it.
    nextPoll_.stop();
    status_->setText(Tr::tr("Stopping…"));
    Call cancel = posting(pathOf({"tasks", taskId_, "cancel"}));
    cancel.formToken = newFormToken();
    pending_ = desk_.api().send(cancel, [this](const Answer& /*answer*/) { poll(); });
}

} // namespace counterfoil::gui
