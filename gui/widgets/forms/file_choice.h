#pragma once

#include <QStringList>

#include <functional>

class QWidget;

// Each opens in the folder last used, returns at once, and calls back unless the user cancels.
namespace counterfoil::gui {

void chooseFileToRead(QWidget* parent, const QString& pattern, std::function<void(const QString&)> chosen);
void chooseFilesToRead(QWidget* parent, const QString& pattern, std::function<void(const QStringList&)> chosen);
/// The suggested name's ending is added if the user leaves it out.
void chooseFileToWrite(QWidget* parent, const QString& suggestedName, std::function<void(const QString&)> chosen);

} // namespace counterfoil::gui
