#include "gui/screens/common.h"
#include "gui/screens/effects.h"
#include "gui/screens/manual_voucher.h"
#include "gui/screens/pages.h"
#include "gui/screens/printing.h"
#include "gui/widgets/lists/exporting.h"
#include "gui/widgets/lists/request_view.h"

#include <QBoxLayout>
#include <QTabWidget>

#include <algorithm>

namespace counterfoil::gui {
namespace {

std::int64_t attemptsThatWere(const QJsonValue& voucher, std::string_view outcome) {
    std::int64_t count = 0;
    for (const auto& attempt : listAt(voucher, "/attempts")) {
        count += textAt(attempt, "/outcome") == outcome ? numberAt(attempt, "/count") : 0;
    }
    return count;
}

/// The answer to "was this charged twice?".
std::pair<QString, Tone> verdictOn(const QJsonValue& voucher) {
    const std::int64_t payments = numberAt(voucher, "/payments");
    QStringList sentences{payments > 1 ? Tr::tr("The buyer paid %1 times. One payment at most went to the order; the "
                                                "timeline shows the others and their refunds.")
                                             .arg(payments)
                                       : Tr::tr("Posted once.")};
    if (const std::int64_t replays = attemptsThatWere(voucher, "replayed"); replays > 0) {
        sentences << Tr::tr("Repeats stopped: %1. They moved no money and no stock.").arg(showNumber(replays));
    }
    const std::int64_t conflicts = attemptsThatWere(voucher, "conflict");
    if (conflicts > 0) {
        sentences
            << Tr::tr("Requests refused for reusing this number with other content: %1.").arg(showNumber(conflicts));
    }
    if (const std::int64_t refusals = attemptsThatWere(voucher, "refused"); refusals > 0) {
        sentences << Tr::tr("Requests under this number that were refused before: %1.").arg(showNumber(refusals));
    }
    if (sentences.size() == 1 && payments <= 1) {
        sentences << Tr::tr("It was never sent again.");
    }
    const std::string state = textAt(voucher, "/standing/state");
    if (state == "reversed") {
        sentences << Tr::tr("It has since been reversed.");
    }
    const QJsonValue exception = memberAt(voucher, "/standing/exception");
    if (!exception.isNull()) {
        sentences << Tr::tr("It raised an exception: %1 (%2).")
                         .arg(wordFor(textAt(exception, "/code")), wordFor(textAt(exception, "/state")));
    }
    // Green would say that all went as the merchant meant it to.
    const bool undone = state == "reversed" || state == "failed";
    return {joinSentences(sentences), payments > 1 || conflicts > 0 || !exception.isNull() ? Tone::Warning
                                      : undone                                             ? Tone::Plain
                                                                                           : Tone::Good};
}

QString headlineOf(const QJsonValue& voucher, const Session& session) {
    const Amount amount(numberAt(voucher, "/amount"), currencyIn(voucher, session.currency));
    const QString number =
        qtextAt(voucher, textAt(voucher, "/order_no").find('/') == std::string::npos ? "/order_no" : "/voucher_no");
    return wordFor(textAt(voucher, "/kind")) + "  " + number + (amount.minor == 0 ? "" : "  ·  " + showMoney(amount));
}

std::vector<QPushButton*> linksOf(Desk& desk, const QJsonValue& voucher) {
    constexpr qsizetype mostLinked = 4;
    std::vector<QPushButton*> links;
    const auto link = [&](const QString& text, const Place& place) {
        links.push_back(makeLink(text, [&desk, place] { desk.go(place); }));
    };
    const std::string merchant = textAt(voucher, "/merchant");
    const std::string orderNo = textAt(voucher, "/order_no");
    if (!merchant.empty()) {
        link(Tr::tr("Open the merchant"), {"merchant", {{"merchant", merchant}}});
    }
    if (!listAt(voucher, "/attempts").empty()) {
        link(Tr::tr("Its attempts"), {"attempts", {{"merchant", merchant}, {"order_no", orderNo}}});
    }
    if (const QJsonValue order = memberAt(voucher, "/order"); !order.isNull()) {
        link(Tr::tr("Its timeline"),
             {"orders", {{"merchant", textAt(order, "/merchant")}, {"order_no", textAt(order, "/order_no")}}});
        if (textAt(order, "/merchant") != merchant && !merchant.empty()) {
            link(Tr::tr("Share of: %1").arg(headlineOf(order, desk.session())), placeOfVoucher(order));
        }
    }
    if (const QJsonValue ref = memberAt(voucher, "/ref"); !ref.isNull()) {
        link(Tr::tr("Original: %1").arg(headlineOf(ref, desk.session())), placeOfVoucher(ref));
    }
    const QJsonArray later = listAt(voucher, "/referrers");
    for (qsizetype at = 0; at < std::min(later.size(), mostLinked); ++at) {
        link(headlineOf(later[at], desk.session()), placeOfVoucher(later[at]));
    }
    if (later.size() > mostLinked) {
        link(Tr::tr("All that refer to it"), {"vouchers", {{"merchant", merchant}, {"ref", orderNo}}});
    }
    return links;
}

QWidget* tabsOf(Desk& desk, const QJsonValue& voucher) {
    auto* tabs = new QTabWidget;
    QWidget* effects = effectsOf(desk, voucher, listAt(voucher, "/entries"));
    effects->setObjectName("effects");
    tabs->addTab(effects, Tr::tr("Entries and stock"));
    for (const auto& [member, title] :
         {std::pair("request", Tr::tr("Raw request")), {"evidence", Tr::tr("Provider's message")}}) {
        if (const Message text = messageAt(voucher, std::string("/") + member); !text.empty()) {
            auto* view = new RequestView;
            view->setObjectName(member);
            // In place of a provider's message, the server notes who entered the voucher.
            view->showRaw(worded(text).toStdString());
            tabs->addTab(view, title);
        }
    }
    return tabs;
}

Facts::List voucherFacts(const QJsonValue& voucher, const Session& session) {
    using enum ColumnType;
    Facts::List facts = factsOf(voucher,
                                {{"merchant", Id, Shown::Merchant},
                                 {"state", Word, Shown::Toned, "/standing/state"},
                                 {"date", Date},
                                 {"memo", Text},
                                 {"order_no", Id, Shown::VoucherKey},
                                 {"voucher_no"},
                                 {"trade_no", Id, Shown::Plain, "/details/trade_no"},
                                 {"out_trade_no", Id, Shown::Plain, "/details/out_trade_no"},
                                 {"maker", Id, Shown::User},
                                 {"approver", Id, Shown::User},
                                 {"posted_at", Instant},
                                 {"seq", Integer, Shown::Serial},
                                 {"hash"}},
                                session);
    facts.emplace(facts.begin(), titleOf("parts"), worded(messageAt(voucher, "/parts")));
    // First, since it may be what a search found the voucher by.
    facts.emplace(facts.begin(), Tr::tr("Metadata"), metadataIn(textAt(voucher, "/request")));
    return facts;
}

QWidget* layOutVoucher(Desk& desk, const QJsonValue& voucher) {
    auto* card = new DetailCard(headlineOf(voucher, desk.session()));
    const bool hasEntries = !listAt(voucher, "/entries").empty();
    if (desk.session().may(Need::Prepare) && memberAt(voucher, "/reversible") == true) {
        card->addButton(Tr::tr("Reverse…"), [&desk, voucher] { openReversal(desk, voucher); });
    }
    if (desk.session().may(Need::Prepare) && hasEntries) {
        card->addButton(Tr::tr("Copy to a manual voucher…"),
                        [&desk, voucher] { openManualVoucher(desk, voucher, listAt(voucher, "/entries")); });
    }
    if (hasEntries) {
        card->addButton(Tr::tr("Print…"), [&desk, voucher] { printVouchers(desk, {textAt(voucher, "/seq")}); });
    }
    const auto [verdict, tone] = verdictOn(voucher);
    card->say(verdict, tone);
    card->addLinks(linksOf(desk, voucher));
    card->fill(voucherFacts(voucher, desk.session()), tabsOf(desk, voucher));
    return card;
}

/// Any other row has it as its order number, its voucher number or a provider's.
bool foundByChance(const std::vector<Record>& found, const std::string& search) {
    return std::ranges::all_of(found, [&](const Record& row) {
        const std::string number = row.key("order_no");
        return number != search && (row.key("seq") == search || number.starts_with(search));
    });
}

/// The verdict under the list is about one row, which a search may have found by chance.
QString cautionOnVouchers(const std::vector<Record>& found, const std::string& search) {
    const auto hasIn = [&search](const char* column) {
        return [&search, column](const Record& row) { return row.key(column) == search; };
    };
    if (const auto exact = std::ranges::count_if(found, hasIn("order_no")); exact > 0) {
        return exact == 1 ? QString()
                          : Tr::tr("%1 merchants use this order number. Pick the row of the right one.").arg(exact);
    }
    return !foundByChance(found, search) ? QString()
           : std::ranges::any_of(found, hasIn("seq"))
               ? Tr::tr("No order has exactly this number. It is only the seq of a voucher.")
               : Tr::tr("Nothing has exactly this number. These only start with it.");
}

std::string pathOfVoucher(const std::string& seq) {
    return pathOf({"vouchers", seq});
}

/// Also takes the criterion `seq`. A search for that would put first any order that has it as its number.
class Vouchers : public ListWithDetail {
public:
    Vouchers(Desk& desk, ListSpec list)
        : ListWithDetail(desk, std::move(list),
                         new FetchedDetail(
                             desk, [](const Record& row) { return pathOfVoucher(row.key("seq")); }, layOutVoucher)),
          desk_(desk) {}

    void open(const Parameters& filter) override {
        lookUp_ = {};
        if (!filter.contains("seq")) {
            ListWithDetail::open(filter);
            return;
        }
        lookUp_ =
            desk_.api().send({pathOfVoucher(filter.at("seq"))}, [this, seq = filter.at("seq")](const Answer& answer) {
                ListWithDetail::open({{"search", answer.trouble ? seq : textAt(answer.body, "/voucher_no")}});
            });
    }

private:
    Desk& desk_;
    Pending lookUp_;
};

} // namespace

Page* vouchersPage(Desk& desk) {
    ListSpec list{
        .report = "vouchers",
        .criteria = {by::search(Tr::tr("Number, memo or phone")), by::merchant(), by::from(), by::to(),
                     by::choice("kind", desk.session().kinds), by::account(), by::minAmount(), by::maxAmount(),
                     by::currency()},
        .columns = {"seq", "date", "merchant", "order_no", "kind", "amount", "state", "repeats", "memo"},
        .newestBy = "seq",
        .whenEmpty = Tr::tr(
            "No voucher has been posted yet. Merchants post them through the API, and staff under Manual vouchers."),
        .actions = {{Tr::tr("New manual voucher") + "…", Need::Prepare, [&desk] { openManualVoucher(desk); }},
                    printVouchersAction(desk),
                    {.text = Tr::tr("Print the month's vouchers…"),
                     .onList = [&desk] { printMonthsVouchers(desk); },
                     .keys = Qt::CTRL | Qt::SHIFT | Qt::Key_P}},
        .searched = "order_no",
        .searchElsewhere = {"attempts", "order_no", Tr::tr("Look for this number among refused requests")},
        .caution = cautionOnVouchers,
        .searchesText = true,
        .byChance = foundByChance};
    return new Vouchers(desk, std::move(list));
}

} // namespace counterfoil::gui
