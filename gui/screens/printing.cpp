#include "gui/screens/printing.h"

#include "gui/screens/common.h"
#include "gui/widgets/forms/pickers.h"
#include "gui/widgets/forms/print_run.h"
#include "gui/widgets/forms/task_dialog.h"

#include <QSettings>

namespace counterfoil::gui {
namespace {

struct PrintForm {
    /// Of the paper. It names the form, and the file.
    QString title;
    QString intro;
    /// Members of the request, but for `merchant`, which goes into its filter.
    std::vector<Field> fields;
    QJsonObject fixed;
};

void openPrintForm(Desk& desk, PrintForm form) {
    auto* target = (new ChoiceInput({}))->offering(Tr::tr("A printer"), "pages")->offering(Tr::tr("A PDF file"), "pdf");
    target->setCurrentIndex(std::max(target->findData(QSettings().value("print_to")), 0));
    target->edited = [target] { QSettings().setValue("print_to", target->currentData()); };
    auto* language = (new ChoiceInput({}))->offering("中文", "zh_CN")->offering("English", "en");
    language->setValue(qtext(codeOf(readersLanguage())));
    form.fields.push_back({"format", Tr::tr("Print to"), target});
    form.fields.push_back({"language", Tr::tr("Language of the paper"), language});

    const QString title = Tr::tr("Print: %1").arg(form.title);
    const auto sent = std::make_shared<QJsonObject>();
    const auto call = [sent, fixed = form.fixed](QJsonObject values) {
        *sent = values;
        if (values.contains("merchant")) {
            values["filter"] = QJsonObject{{"merchant", values.take("merchant")}};
        }
        return postTo("/prints", fixed)(std::move(values));
    };
    const auto describe = [&desk, sent, title, name = form.title](const QJsonValue& result) {
        Outcome outcome{.summary = Tr::tr("Papers made: %1.").arg(showNumber(numberAt(result, "/count")))};
        if (sent->value("format") == "pages") {
            outcome.take = [&desk, title](const QByteArray& pages) { new PrintRun(desk.frame(), title, pages); };
        } else {
            const QStringList words{name, sent->value("merchant").toString(), sent->value("month").toString()};
            outcome.fileName = words.join(' ').simplified() + ".pdf";
        }
        return outcome;
    };
    Form::open(desk, {.title = title,
                      .intro = form.intro,
                      .fields = std::move(form.fields),
                      .submit = Tr::tr("Print"),
                      .call = call,
                      .done = following(desk, title, describe)});
}

Field monthToPrint(const Session& session, std::optional<Month> chosen) {
    auto* months = new ChoiceInput({});
    for (Month month = monthOf(session.today); month >= monthOf(session.start); month -= std::chrono::months(1)) {
        months->offering(qtext(formatMonth(month)), formatMonth(month));
    }
    const Month wanted = chosen.value_or(monthOf(session.today) - std::chrono::months(1));
    months->setCurrentIndex(std::max(months->findText(qtext(formatMonth(wanted))), 0));
    return field("month", months);
}

std::vector<Field> merchantsToPrint(Desk& desk, const std::string& merchant, std::optional<Month> month) {
    LineInput* whose = (new MerchantInput(desk))->hinting(Tr::tr("Every merchant"));
    whose->setValue(qtext(merchant));
    return {monthToPrint(desk.session(), month), field("merchant", whose, optional)};
}

} // namespace

void printVouchers(Desk& desk, const std::vector<std::string>& seqs) {
    QJsonArray numbers;
    for (const std::string& seq : seqs) {
        numbers.append(qtext(seq));
    }
    openPrintForm(desk, {.title = Tr::tr("Accounting vouchers"),
                         .intro = Tr::tr("Two to a sheet of A4, with a margin for binding. A voucher that moves no "
                                         "money is left out."),
                         .fixed = {{"paper", "vouchers"}, {"vouchers", numbers}}});
}

void printMonthsVouchers(Desk& desk, std::optional<Month> month) {
    openPrintForm(desk, {.title = Tr::tr("Accounting vouchers"),
                         .intro = Tr::tr("Staff's own vouchers, and a summary of each day's business, numbered from 1. "
                                         "Two to a sheet of A4, with a margin for binding."),
                         .fields = {monthToPrint(desk.session(), month),
                                    {"items", {}, new CheckInput(Tr::tr("Also each voucher that a summary adds up"))}},
                         .fixed = {{"paper", "vouchers"}}});
}

void printStatements(Desk& desk, const std::string& merchant, std::optional<Month> month) {
    openPrintForm(desk, {.title = Tr::tr("Merchants' statements"),
                         .intro = Tr::tr("Each merchant's starts on a new page."),
                         .fields = merchantsToPrint(desk, merchant, month),
                         .fixed = {{"paper", "statement"}}});
}

void printConfirmations(Desk& desk, const std::string& merchant, std::optional<Month> month) {
    openPrintForm(desk, {.title = Tr::tr("Confirmation letters"),
                         .intro = Tr::tr("Asks each merchant to confirm its balance at the end of the month."),
                         .fields = merchantsToPrint(desk, merchant, month),
                         .fixed = {{"paper", "confirmation"}}});
}

ListAction printVouchersAction(Desk& desk) {
    const auto print = [&desk](const std::vector<Record>& rows) {
        std::vector<std::string> seqs;
        std::ranges::transform(rows, std::back_inserter(seqs), [](const Record& row) { return row.key("seq"); });
        printVouchers(desk, seqs);
    };
    return {.text = Tr::tr("Print…"),
            .onRow = [print](const Record& row) { print({row}); },
            .keys = QKeySequence::Print,
            .onRows = print};
}

ListAction printReportAction(Desk& desk, std::string report, std::function<Parameters()> filter) {
    const auto print = [&desk, report = std::move(report), filter = std::move(filter)] {
        QJsonObject criteria;
        for (const auto& [criterion, value] : filter()) {
            criteria[qtext(criterion)] = qtext(value);
        }
        openPrintForm(desk, {.title = wordFor(report), .fixed = {{"paper", qtext(report)}, {"filter", criteria}}});
    };
    return {.text = Tr::tr("Print…"), .onList = print, .keys = QKeySequence::Print};
}

} // namespace counterfoil::gui
