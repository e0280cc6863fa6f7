#include "core/office/ledger/printing.h"
#include "server/cli/command.h"
#include "server/cli/meter.h"

namespace counterfoil::cli {
namespace {

int runPrint(Invocation& call) {
    const std::string file = call.outputFile();
    const std::string format = call.text("--format").value_or("pdf");
    requireOneOf("format", format, {"pdf", "xlsx"});
    const office::PrintOrder order{
        .paper = call.text("--paper").value_or("vouchers"),
        .vouchers = call.texts("VOUCHER"),
        .month = call.parsed("--month", "a month such as 2027-01", parseMonth),
        .items = call.flag("--items"),
        .filter = {.from = call.date("--from"),
                   .to = call.date("--to"),
                   .merchant = call.name<MerchantCode>("--merchant")},
        .language = call.parsed("--language", "en or zh_CN", parseLanguage).value_or(Language::Chinese),
        .format = tables::parsePaperFormat(format)};
    const std::int64_t count = office::printPapers(call.book(), call.actor(), order, file, Meter().progress());
    call.print({{"file", file}, {"count", count}},
               "Wrote " + file + ": " + std::to_string(count) + (count == 1 ? " paper." : " papers."));
    return 0;
}

} // namespace

void addPrintCommand(Commands& commands) {
    commands.push_back({"print",
                        "Print vouchers as 记账凭证, merchants' statements, or letters confirming their balances",
                        {{"VOUCHER", "", "The voucher_no or seq of each voucher to print", Option::Use::Repeated},
                         {"--out", "FILE", "The file to write", Option::Use::Required},
                         {"--paper", "PAPER", "vouchers, statement, confirmation or trial-balance [vouchers]"},
                         {"--month", "MONTH", "Such as 2027-01: all its vouchers, or the other paper for that month"},
                         {"--items", "", "After each day's summary, the vouchers that it adds up", Option::Use::Flag},
                         {"--merchant", "CODE", "Only this merchant's statement or letter [every merchant's]"},
                         {"--from", "DATE", "The first day of a statement, in place of --month"},
                         {"--to", "DATE", "Its last day, or the day of a letter's balance"},
                         {"--language", "LANGUAGE", "en or zh_CN [zh_CN]"},
                         {"--format", "FORMAT", "pdf or xlsx [pdf]"}},
                        runPrint});
}

} // namespace counterfoil::cli
