#pragma once

#include "gui/widgets/forms/inputs.h"
#include "gui/widgets/look/labels.h"

#include <deque>

class QBoxLayout;

namespace counterfoil::gui {

/// A voucher's or draft's attachments, each to open or save. Null if it has none.
QWidget* attachmentsOf(Desk& desk, const QJsonValue& voucher);

/// The files of a new voucher. Each is uploaded as it is added, by the button or by a drop anywhere on the form.
class AttachmentsInput : public QWidget, public Input {
public:
    explicit AttachmentsInput(Desk& desk);

    QWidget* widget() override { return this; }
    QJsonValue value() const override;
    /// Takes files that are uploaded already.
    void setValue(const QJsonValue& attachments) override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void add(const QStringList& paths);
    void uploadNext();
    void takeUpload(const Answer& answer);
    void dropFirstQueued(const QString& complaint);
    void showFiles();

    Desk& desk_;
    QJsonArray files_;
    /// The first is on its way.
    std::deque<QString> queued_;
    QStringList complaints_;
    QBoxLayout* list_;
    Banner* banner_ = new Banner;
    Pending pending_;
};

} // namespace counterfoil::gui
