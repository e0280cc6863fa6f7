#include "tests/bench/staff_lists.h"

#include "core/values/time.h"
#include "tests/bench/rig.h"
#include "tests/bench/searches.h"
#include "tests/support/staff.h"

namespace counterfoil::bench {
namespace {

constexpr std::int64_t deskBookVouchers = 1'000'000;
constexpr int tradingDays = 60;
/// What a search from the newest voucher takes longest to find.
constexpr const char* oldestOrder =
    R"({"order_no":"A1","kind":"order","currency":"CNY","amount":100,"metadata":{"phone":"139-0571-2468"}})";

/// In two batches of three, `shop` transfers under random order numbers. In the third, `store` deducts stock under
/// numbers that start with their date. Each tenth batch is sent again, with one voucher in ten altered.
class Trade {
public:
    Trade(std::int64_t vouchers, Date firstDay)
        : batches_(std::max<std::int64_t>(vouchers / batchSize, 3)), firstDay_(firstDay) {}

    std::string day(int number) const { return formatDate(firstDay_ + std::chrono::days(number)); }

    void post(Rig& rig) const {
        const Shop store = rig.addShop("store");
        rig.run({.requests = 1},
                Rig::expecting(201, [&] { return store.request("POST", "/v1/vouchers", oldestOrder); }));
        const auto send = [&](std::int64_t requests, std::int64_t step, bool altered) {
            std::int64_t next = 0;
            const auto nextBatch = [&] {
                const std::int64_t batch = step * next++;
                return (deducts(batch) ? store : rig.shop()).request("POST", "/v1/batches", bodyOf(batch, altered));
            };
            rig.run({.connections = altered ? 1 : batchConnections, .requests = requests},
                    altered ? Rig::expecting(200, nextBatch) : Rig::postingAll(nextBatch));
        };
        send(batches_, 1, false);
        send((batches_ + 9) / 10, 10, true);
    }

    std::int64_t vouchers() const { return batches_ * batchSize; }

private:
    static bool deducts(std::int64_t batch) { return batch % 3 == 2; }

    std::string bodyOf(std::int64_t batch, bool altered) const {
        const std::string today = day(static_cast<int>(batch * tradingDays / batches_));
        std::string body = R"({"vouchers":[)";
        for (std::int64_t position = batch * batchSize; position < (batch + 1) * batchSize; ++position) {
            Transfer transfer = transferAt(Shape::Spread, position);
            transfer.orderNo.insert(0, "N");
            std::string request = deducts(batch) ? R"({"order_no":"D)" + today + '-' + std::to_string(position) +
                                                       R"(","kind":"deduct","items":[{"sku":"tea","quantity":1}]})"
                                                 : requestOf(transfer);
            // Now and then a voucher comes late, for the first day.
            const bool late = position % 100'000 == 99'999 || (altered && position % 10 == 0);
            request.insert(1, R"("date":")" + (late ? day(0) : today) + "\",");
            body.append(request).append(",");
        }
        body.back() = ']';
        return body + '}';
    }

    std::int64_t batches_;
    Date firstDay_;
};

/// Titles, each with the requests whose slowest answer it reports.
std::vector<std::pair<std::string, std::vector<std::string>>> listsToTime(const Trade& trade, test::TestStaff& staff) {
    const auto vouchers = [](std::vector<std::string> filters) {
        for (std::string& filter : filters) {
            filter.insert(0, "/reports/vouchers?descending=true&");
        }
        return filters;
    };
    const auto reports = [](std::vector<std::string> targets) {
        for (std::string& target : targets) {
            target.insert(0, "/reports/");
        }
        return targets;
    };
    const std::string seq = std::to_string(trade.vouchers() / 2);
    const test::Answer middle = staff.get("/vouchers/" + seq);
    const std::string oneDay = "from=" + trade.day(20) + "&to=" + trade.day(20);
    const std::string firstMonth = "from=" + trade.day(0) + "&to=" + trade.day(29);
    const std::string beforeTheBook = "to=" + trade.day(-1);
    const std::string tomorrow = "from=" + trade.day(tradingDays + 2);
    return {
        {"the overview", {"/overview"}},
        {"a voucher's or an attempt's detail", {"/vouchers/" + seq, "/attempts/1"}},
        {"vouchers, in each order", vouchers({"sort=seq", "sort=date", "sort=amount"})},
        {"a search for a whole number",
         vouchers({"search=" + seq, "search=" + middle.text("/voucher_no"), "search=" + middle.text("/order_no")})},
        {"a search for the start of one", vouchers({"search=N", "search=N123", "search=D" + trade.day(3),
                                                    "search=N1&sort=amount", "search=D&merchant=store"})},
        {"a search for text", vouchers({"text=green", "text=2468", "text=nowhere", "text=tea&" + oneDay})},
        {"one filter", vouchers({"merchant=store", "kind=deduct", "kind=restock", "account=wallet:7", "account=funding",
                                 oneDay, firstMonth, "min_amount=1200&max_amount=1200", "min_amount=9900",
                                 "min_amount=100&max_amount=9000"})},
        {"several filters",
         vouchers({"merchant=shop&account=wallet:7&" + firstMonth, "merchant=shop&min_amount=5000&" + oneDay,
                   "kind=transfer&sort=amount&" + firstMonth, "merchant=store&sort=date"})},
        {"a search or filter that matches nothing",
         vouchers({"search=nothing", "kind=payout", "account=nobody", "account=fees", "min_amount=2000000000",
                   beforeTheBook, tomorrow})},
        {"wide filters with nothing in common",
         vouchers({"merchant=shop&kind=deduct", "kind=deduct&min_amount=1", "search=N&merchant=store",
                   "merchant=store&kind=transfer&min_amount=1&sort=amount&" + firstMonth})},
        {"attempts",
         reports({"attempts?descending=true", "attempts?state=conflict&descending=true",
                  "attempts?merchant=store&descending=true", "attempts?merchant=store&sku=tea&descending=true",
                  "attempts?order_no=" + middle.text("/order_no")})},
        {"attempts that match nothing",
         reports({"attempts?state=refused", "attempts?kind=payout", "attempts?" + tomorrow, "attempts?" + beforeTheBook,
                  "attempts?merchant=shop&kind=deduct"})},
        {"accounts and stock",
         reports({"accounts", "accounts?search=wallet:77", "accounts?search=nothing", "stock", "merchants"})},
        {"a statement; an item's moves", reports({"account-statement?merchant=shop&account=wallet:7&descending=true",
                                                  "account-statement?merchant=shop&account=funding&" + oneDay,
                                                  "stock-movements?merchant=store&sku=tea&descending=true",
                                                  "stock-movements?merchant=store&sku=tea&" + oneDay})},
        {"the trial balance; the auditors' and the money reports",
         reports({"trial-balance?view=grouped", "trial-balance?view=grouped&" + firstMonth,
                  "trial-balance?view=merchants", "notable-vouchers", "notable-vouchers?state=large", "coverage",
                  "coverage?to=" + trade.day(20), "fee-income", "ageing"})},
        {"a picker's choices",
         {"/choices/merchant?search=sh", "/choices/account?search=wallet:77",
          "/choices/account?merchant=shop&search=wallet:77"}},
        {"every other list", reports({"orders?descending=true", "orders?search=N1", "refunds", "payouts",
                                      "exceptions?state=open", "deliveries", "imports", "drafts", "keys", "users",
                                      "sessions", "staff-log", "channels", "periods", "proposals"})},
    };
}

/// Lists that come in parts, each timed to its last.
void timeWholeLists(const Trade& trade, test::TestStaff& staff, Sheet& sheet) {
    const std::string text = "vouchers?descending=true&text=";
    const std::string month = "from=" + trade.day(0) + "&to=" + trade.day(29);
    const std::vector<std::array<std::string, 3>> lists{
        {"a phone number in the oldest voucher", text + "13905712468", "2 s"},
        {"the same, sorted by amount", text + "13905712468&sort=amount", "2 s"},
        {"text that no voucher has", text + "nowhere", "2 s"},
        {"a common word, for a merchant that never used it", text + "green&merchant=store", "2 s"},
        {"the totals of all vouchers", "vouchers/totals", ""},
        {"the totals of a merchant's month", "vouchers/totals?merchant=shop&" + month, ""},
        {"the totals of a range of amounts", "vouchers/totals?min_amount=5000", ""},
        {"the totals of an account's vouchers", "vouchers/totals?merchant=shop&account=wallet:7", ""},
        {"the totals of the journal", "journal/totals", ""},
        {"the totals of a merchant's month in the journal", "journal/totals?merchant=shop&" + month, ""},
        {"wide filters with nothing in common, to the last page", "vouchers?merchant=shop&kind=deduct", ""}};
    for (const auto& list : lists) {
        const Seconds time = timed([&] { staff.rows(list[1]); });
        sheet.rows.push_back({list[0], inMilliseconds(time), list[2], "`/reports/" + list[1] + '`'});
    }
    if (test::columnOf(staff.rows(lists[0][1]), "order_no") != "A1") {
        throw std::runtime_error("The search did not find the oldest order.");
    }
}

void timeLists(const Settings& settings, std::int64_t vouchers, Sheet& sheet) {
    const Date firstDay = Zone().dateOf(now()) - std::chrono::days(tradingDays);
    const Trade trade(vouchers, firstDay);
    Rig rig(settings.folder, {"init", "--start", formatDate(firstDay)});
    trade.post(rig);
    rig.command({"user", "add", "admin", "--role", "admin"}, test::staffPassword);
    // Verifying also gives the day summaries time to catch up with the burst.
    rig.audit();
    // So that no figure depends on how far the server has got with the search index by itself.
    rig.command({"summarise"});

    test::TestStaff staff(rig.server(), "admin");
    for (const auto& [title, targets] : listsToTime(trade, staff)) {
        std::pair<Seconds, std::string> slowest;
        for (const std::string& target : targets) {
            const Shop session{staff.sessionToken()};
            const Tally tally = rig.run(
                {.requests = 3}, Rig::expecting(200, [&] { return session.request("GET", "/staff/v1" + target); }));
            slowest = std::max(slowest, {tally.percentile(100), target});
        }
        sheet.rows.push_back({title, inMilliseconds(slowest.first), "100 ms", '`' + slowest.second + '`'});
    }
    timeSearches(rig, sheet);
    timeWholeLists(trade, staff, sheet);
}

} // namespace

void staffLists(const Settings& settings, Findings& findings) {
    const std::int64_t vouchers = std::min(settings.largeBookVouchers, deskBookVouchers);
    Sheet& sheet = findings.desk;
    Sheet small = sheet;
    timeLists(settings, vouchers / 10, small);
    timeLists(settings, vouchers, sheet);
    sheet.header.front() += ", on " + figure(static_cast<double>(vouchers)) + " vouchers";
    sheet.header.insert(sheet.header.begin() + 1, "On a tenth");
    for (std::size_t at = 0; at < sheet.rows.size(); ++at) {
        sheet.rows[at].insert(sheet.rows[at].begin() + 1, small.rows.at(at).at(1));
    }
}

} // namespace counterfoil::bench
