#include "gui/widgets/forms/file_choice.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

namespace counterfoil::gui {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, std::function<void(const QString&)> chosen) {
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    auto* dialog = new QFileDialog(parent, {}, QSettings().value("folder", documents).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, chosen = std::move(chosen)] {
        const QString path = dialog->selectedFiles().value(0);
        QSettings().setValue("folder", QFileInfo(path).absolutePath());
        chosen(path);
    });
    return dialog;
}

} // namespace

void chooseFileToRead(QWidget* parent, const QString& pattern, std::function<void(const QString&)> chosen) {
    QFileDialog* dialog = makeFileDialog(parent, std::move(chosen));
    dialog->setFileMode(QFileDialog::ExistingFile);
    if (!pattern.isEmpty()) {
        dialog->setNameFilters({pattern, "*"});
    }
    dialog->open();
}

void chooseFileToWrite(QWidget* parent, const QString& suggestedName, std::function<void(const QString&)> chosen) {
    QFileDialog* dialog = makeFileDialog(parent, std::move(chosen));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestedName).suffix());
    // Codes and names may hold what Windows allows in no file's name.
    dialog->selectFile(QString(suggestedName).replace(QRegularExpression(R"([<>:"/\\|?*])"), "_"));
    dialog->open();
}

} // namespace counterfoil::gui
