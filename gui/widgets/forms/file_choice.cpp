#include "gui/widgets/forms/file_choice.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSettings>
#include <QStandardPaths>

namespace counterfoil::gui {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, std::function<void(const QStringList&)> chosen) {
    const QString documents = QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
    auto* dialog = new QFileDialog(parent, {}, QSettings().value("folder", documents).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, parent, [dialog, chosen = std::move(chosen)] {
        const QStringList paths = dialog->selectedFiles();
        QSettings().setValue("folder", QFileInfo(paths.value(0)).absolutePath());
        chosen(paths);
    });
    return dialog;
}

std::function<void(const QStringList&)> takingOnePath(std::function<void(const QString&)> chosen) {
    return [chosen = std::move(chosen)](const QStringList& paths) { chosen(paths.value(0)); };
}

void openToRead(QFileDialog* dialog, QFileDialog::FileMode mode, const QString& pattern) {
    dialog->setFileMode(mode);
    if (!pattern.isEmpty()) {
        dialog->setNameFilters({pattern, "*"});
    }
    dialog->open();
}

} // namespace

void chooseFileToRead(QWidget* parent, const QString& pattern, std::function<void(const QString&)> chosen) {
    openToRead(makeFileDialog(parent, takingOnePath(std::move(chosen))), QFileDialog::ExistingFile, pattern);
}

void chooseFilesToRead(QWidget* parent, const QString& pattern, std::function<void(const QStringList&)> chosen) {
    openToRead(makeFileDialog(parent, std::move(chosen)), QFileDialog::ExistingFiles, pattern);
}

void chooseFileToWrite(QWidget* parent, const QString& suggestedName, std::function<void(const QString&)> chosen) {
    QFileDialog* dialog = makeFileDialog(parent, takingOnePath(std::move(chosen)));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestedName).suffix());
    // Codes and names may hold what Windows allows in no file's name.
    dialog->selectFile(QString(suggestedName).replace(QRegularExpression(R"([<>:"/\\|?*])"), "_"));
    dialog->open();
}

} // namespace counterfoil::gui
