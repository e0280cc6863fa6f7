#include "gui/widgets/lists/exporting.h"

#include "gui/widgets/forms/file_choice.h"
#include "gui/widgets/forms/task_dialog.h"
#include "gui/widgets/language/tr.h"
#include "gui/widgets/language/words.h"
#include "gui/widgets/lists/cells.h"

#include <QFileInfo>
#include <QSettings>

namespace counterfoil::gui {

Facts::List endOfBook(const QJsonValue& result) {
    return {{Tr::tr("Up to seq"), qtextAt(result, "/seq")}, {titleOf("hash"), qtextAt(result, "/hash")}};
}

void exportList(Desk& desk, const std::string& report, const Parameters& filter,
                const std::vector<std::string>& moreFormats) {
    auto* format = new ChoiceInput({"xlsx", "csv", "pdf", "jsonl"});
    for (const std::string& other : moreFormats) {
        format->offering(wordFor(other), other);
    }
    format->setCurrentIndex(std::max(format->findData(QSettings().value("format")), 0));
    format->edited = [format] { QSettings().setValue("format", format->currentData()); };

    QString name = wordFor(report);
    for (const char* criterion : {"merchant", "from", "to"}) {
        name += filter.contains(criterion) ? ' ' + qtext(filter.at(criterion)) : "";
    }
    const auto describe = [name = name.trimmed()](const QJsonValue& result) {
        return Outcome{.summary = Tr::tr("Rows exported: %1.").arg(showNumber(numberAt(result, "/rows"))),
                       .facts = endOfBook(result),
                       .fileName = name + '.' + QFileInfo(qtextAt(result, "/file_name")).suffix()};
    };
    QJsonObject criteria;
    for (const auto& [criterion, value] : filter) {
        criteria[qtext(criterion)] = qtext(value);
    }
    const QString title = Tr::tr("Export: %1").arg(wordFor(report));
    Form::open(desk,
               {.title = title,
                .intro = Tr::tr("Every row that the filters let through is exported, not only those on the screen."),
                .fields = {{"format", Tr::tr("Format"), format}},
                .submit = Tr::tr("Export"),
                .call = postTo("/exports", {{"report", qtext(report)},
                                            {"filter", criteria},
                                            {"title", wordFor(report)},
                                            {"language", qtext(codeOf(readersLanguage()))}}),
                .done = following(desk, title, describe)});
}

void saveAs(Desk& desk, const QString& suggestedName, const std::string& path) {
    chooseFileToWrite(desk.frame(), suggestedName, [&desk, path](const QString& file) {
        (new TaskDialog(desk, QFileInfo(file).fileName()))->save(file, {path});
    });
}

} // namespace counterfoil::gui
