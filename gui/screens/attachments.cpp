#include "gui/screens/attachments.h"

#include "core/values/attachment_type.h"
#include "core/values/voucher_limits.h"
#include "gui/screens/common.h"
#include "gui/widgets/forms/file_choice.h"
#include "gui/widgets/lists/exporting.h"

#include <QApplication>
#include <QDesktopServices>
#include <QDropEvent>
#include <QFileInfo>
#include <QMimeData>
#include <QRegularExpression>
#include <QSaveFile>
#include <QTemporaryDir>

#include <algorithm>
#include <utility>

namespace counterfoil::gui {
namespace {

/// It ends as its content does, whatever its sender called it, so that opening it never runs it.
QString safeNameOf(const QJsonValue& attachment) {
    static const QRegularExpression unfit(R"([<>:"/\\|?*\p{C}])");
    const AttachmentType* type = attachmentTypeCalled(textAt(attachment, "/type"));
    const QString name = qtextAt(attachment, "/name").replace(unfit, "_");
    return QFileInfo(name).completeBaseName().left(60) + '.' + (type != nullptr ? qtext(type->extension) : "bin");
}

std::string pathOfAttachment(const QJsonValue& attachment) {
    return pathOf({"attachments", textAt(attachment, "/sha256")});
}

/// Gives what went wrong, if anything.
QString openOutside(const QJsonValue& attachment, const QByteArray& bytes) {
    // The copies go when the desk does.
    static const QTemporaryDir folder;
    static int opened = 0;
    QSaveFile copy(folder.filePath(QString::number(++opened) + ' ' + safeNameOf(attachment)));
    if (!folder.isValid() || !copy.open(QIODevice::WriteOnly) || copy.write(bytes) != bytes.size() || !copy.commit()) {
        return Tr::tr("It could not be done: %1").arg(copy.errorString());
    }
    return QDesktopServices::openUrl(QUrl::fromLocalFile(copy.fileName()))
               ? QString()
               : Tr::tr("No program on this computer opens this file. Save it instead.");
}

/// Its name and size, a link to open it, and another.
QWidget* attachmentRow(Desk& desk, const QJsonValue& attachment, QPushButton* other) {
    auto* row = new QWidget;
    auto* name = new Label(qtextAt(attachment, "/name"));
    name->setToolTip(plainTip(name->text()));
    name->setText(
        name->fontMetrics().elidedText(name->text(), Qt::ElideMiddle, 28 * name->fontMetrics().horizontalAdvance('0')));
    auto* note = new Label(
        QLocale().formattedDataSize(numberAt(attachment, "/size"), 0, QLocale::DataSizeTraditionalFormat), Tone::Muted);
    const auto open = [&desk, attachment, note, pending = std::make_shared<Pending>()] {
        *pending = desk.api().send({.path = pathOfAttachment(attachment), .forFile = true},
                                   [attachment, note](const Answer& answer) {
                                       const QString trouble = answer.trouble ? explain(*answer.trouble)
                                                                              : openOutside(attachment, answer.file);
                                       if (!trouble.isEmpty()) {
                                           note->wrapped()->setText(trouble);
                                           note->setTone(Tone::Bad);
                                       }
                                   });
    };
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->addWidget(name);
    layout->addWidget(makeLink(Tr::tr("View"), open));
    layout->addWidget(other);
    layout->addWidget(note, 1);
    return row;
}

QStringList filesDraggedIn(const QMimeData& data) {
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    return paths;
}

} // namespace

QWidget* attachmentsOf(Desk& desk, const QJsonValue& voucher) {
    const QJsonArray attachments = listAt(voucher, "/attachments");
    if (attachments.empty()) {
        return nullptr;
    }
    auto* list = new QWidget;
    list->setObjectName("attached");
    auto* layout = new QVBoxLayout(list);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(new Label(Tr::tr("Attachments: %1").arg(attachments.size()), Tone::Muted));
    for (const auto& each : attachments) {
        const auto save = [&desk, attachment = QJsonValue(each)] {
            saveAs(desk, safeNameOf(attachment), pathOfAttachment(attachment));
        };
        layout->addWidget(attachmentRow(desk, each, makeLink(Tr::tr("Save as…"), save)));
    }
    return list;
}

AttachmentsInput::AttachmentsInput(Desk& desk) : desk_(desk), list_(new QVBoxLayout) {
    const auto browse = [this] {
        chooseFilesToRead(this, "*.pdf *.jpg *.jpeg *.png *.gif *.tif *.tiff *.webp *.bmp",
                          [this](const QStringList& paths) { add(paths); });
    };
    auto* top = new QHBoxLayout;
    top->addWidget(makeButton(Tr::tr("Add attachments…"), browse));
    const QString hint = Tr::tr("Or drop them here: up to %1 PDFs or pictures, of %2 MB each.");
    top->addWidget((new Label(hint.arg(maxAttachments).arg(maxAttachmentBytes >> 20), Tone::Muted))->wrapped(), 1);
    list_->setSpacing(0);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addLayout(top);
    layout->addLayout(list_);
    layout->addWidget(banner_);
    // A line of typing would otherwise take a dropped file as its path.
    qApp->installEventFilter(this);
}

bool AttachmentsInput::eventFilter(QObject* watched, QEvent* event) {
    if (watched == this && event->type() == QEvent::Show) {
        window()->setAcceptDrops(true);
    }
    const bool dragging = event->type() == QEvent::DragEnter || event->type() == QEvent::DragMove;
    if ((!dragging && event->type() != QEvent::Drop) || !watched->isWidgetType() ||
        static_cast<QWidget*>(watched)->window() != window() || !isEnabled()) {
        return false;
    }
    auto& drop = static_cast<QDropEvent&>(*event);
    const QStringList paths = filesDraggedIn(*drop.mimeData());
    if (paths.empty()) {
        return false;
    }
    drop.setDropAction(Qt::CopyAction);
    drop.accept();
    if (!dragging) {
        add(paths);
    }
    return true;
}

void AttachmentsInput::add(const QStringList& paths) {
    const bool idle = queued_.empty();
    complaints_.clear();
    if (std::cmp_greater(files_.size() + std::ssize(queued_) + paths.size(), maxAttachments)) {
        complaints_ << Tr::tr("Nothing was added. A voucher may have %1 attachments.").arg(maxAttachments);
    } else {
        queued_.insert(queued_.end(), paths.begin(), paths.end());
    }
    if (idle) {
        uploadNext();
    }
    showFiles();
}

void AttachmentsInput::uploadNext() {
    while (!queued_.empty()) {
        try {
            const Call call{.path = "/attachments",
                            .body = contentsOf(queued_.front().toStdString(), maxAttachmentBytes),
                            .contentType = "application/octet-stream",
                            .formToken = newFormToken()};
            pending_ = desk_.api().send(call, [this](const Answer& answer) { takeUpload(answer); });
            return;
        } catch (const BadInput& bad) {
            dropFirstQueued(bad.what());
        }
    }
}

void AttachmentsInput::takeUpload(const Answer& answer) {
    const auto isSame = [&](const QJsonValue& file) {
        return textAt(file, "/sha256") == textAt(answer.body, "/sha256");
    };
    if (answer.trouble) {
        dropFirstQueued(explain(*answer.trouble));
    } else if (std::any_of(files_.cbegin(), files_.cend(), isSame)) {
        dropFirstQueued(Tr::tr("The same file is attached already."));
    } else {
        QJsonObject file = answer.body.toObject();
        file["name"] = QFileInfo(queued_.front()).fileName();
        files_.append(file);
        queued_.pop_front();
    }
    uploadNext();
    showFiles();
}

void AttachmentsInput::dropFirstQueued(const QString& complaint) {
    complaints_ << Tr::tr("%1 was not added. %2").arg(QFileInfo(queued_.front()).fileName(), complaint);
    queued_.pop_front();
}

void AttachmentsInput::showFiles() {
    emptyLayout(*list_);
    for (qsizetype at = 0; at < files_.size(); ++at) {
        const auto remove = [this, at] {
            files_.removeAt(at);
            showFiles();
        };
        list_->addWidget(attachmentRow(desk_, files_.at(at), makeLink(Tr::tr("Remove"), remove)));
    }
    if (!queued_.empty()) {
        list_->addWidget(new Label(Tr::tr("Uploading: %1 to go…").arg(queued_.size()), Tone::Muted));
    }
    banner_->say(complaints_.join('\n'), Tone::Bad);
}

QJsonValue AttachmentsInput::value() const {
    if (!queued_.empty()) {
        throw BadInput(Tr::tr("Wait until the files have been uploaded."));
    }
    QJsonArray named;
    for (const auto& file : files_) {
        named.append(QJsonObject{{"name", memberAt(file, "/name")}, {"sha256", memberAt(file, "/sha256")}});
    }
    return named.empty() ? QJsonValue() : named;
}

void AttachmentsInput::setValue(const QJsonValue& attachments) {
    files_ = attachments.toArray();
    showFiles();
}

} // namespace counterfoil::gui
