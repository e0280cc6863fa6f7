#include "core/office/ledger/file_types.h"
#include "core/tables/output_file.h"
#include "server/cli/command.h"

namespace counterfoil::cli {
namespace {

int runTemplate(Invocation& call) {
    const std::string path = call.outputFile();
    const bool asCsv = QString::fromStdString(path).endsWith(".csv", Qt::CaseInsensitive);
    const std::string blank =
        office::fileTemplate(call.text("TYPE").value(), asCsv ? tables::Format::Csv : tables::Format::Xlsx,
                             call.parsed("--language", "en or zh_CN", parseLanguage).value_or(Language::English));
    tables::OutputFile file(path);
    file.write(blank);
    file.commit();
    call.print({{"file", path}}, "Wrote " + path + ".");
    return 0;
}

} // namespace

void addTemplateCommand(Commands& commands) {
    commands.push_back({"template",
                        "Write an empty table to fill in, for an import or a plain bill",
                        {{"TYPE", "", "vouchers, stock, stock-count, opening-balances or bill", Option::Use::Required},
                         {"--out", "FILE", "A workbook, unless its name ends in .csv", Option::Use::Required},
                         {"--language", "CODE", "Of the headers: en or zh_CN [en]"}},
                        runTemplate});
}

} // namespace counterfoil::cli
