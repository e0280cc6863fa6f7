#include "tests/bench/bank.h"

#include "core/model/payout_run.h"
#include "tests/bench/rig.h"

#include <QDateTime>

#include <future>

namespace counterfoil::bench {
namespace {

constexpr std::int64_t statementLines = 100'000;

/// Has the shop ask for that many payouts, and returns the statement of a bank that has paid them all.
std::string statementOfPayouts(Rig& rig, std::int64_t count) {
    const std::string balances = rig.scratch("balances.csv");
    test::writeFile(balances, "merchant,account,debit,credit\nshop,balance,,90000000.00\n");
    rig.command({"import", "opening-balances", balances});
    rig.command({"merchant", "set", "shop", "--payee-name", "Tea Ltd", "--payee-account", "6222020200112233445",
                 "--payee-bank", "ICBKCNBJ"});
    const QString today = QDateTime::currentDateTimeUtc().date().toString(Qt::ISODate);
    const std::string runFile = rig.scratch("run.csv");
    QString statement = "date,amount,reference,counterparty,memo\n";
    for (std::int64_t asked = 0; asked < count;) {
        rig.run({.connections = usualConnections, .requests = std::min<std::int64_t>(count - asked, maxRunPayouts)},
                Rig::expecting(201, [&] {
                    const json::object payout{
                        {"order_no", "P" + std::to_string(asked)}, {"kind", "payout"}, {"amount", 100 + asked % 9000}};
                    ++asked;
                    return rig.shop().request("POST", "/v1/vouchers", json::serialize(payout));
                }));
        const std::string run = json::serialize(json::parse(rig.command({"payout-run", "create"}).output).at("id"));
        rig.command({"payout-run", "export", run, "--format", "csv", "--out", runFile});
        for (const QString& row : QString::fromStdString(test::readFile(runFile)).trimmed().split('\n').mid(1)) {
            const QStringList cells = row.split(',');
            statement += QString("%1,-%2,%3,Tea Ltd,Payout\n").arg(today, cells.at(4), cells.at(0));
        }
    }
    return statement.toStdString();
}

} // namespace

void bankStatement(const Settings& settings, Findings& findings) {
    Rig rig(settings.folder, {"init", "--zone", "UTC"});
    const std::int64_t count = std::min(statementLines, settings.largeBookVouchers);
    const std::string file = rig.scratch("statement.csv");
    test::writeFile(file, statementOfPayouts(rig, count));
    const Traffic transfers = rig.singles(rig.shop());
    // The command fails unless every line is matched.
    const auto measure = [&](const std::string& what) {
        auto importing = std::async(std::launch::async, [&] { return rig.command({"bank", "import", file}); });
        Seconds slowest{};
        while (importing.wait_for(Seconds(0)) != std::future_status::ready) {
            slowest = std::max(
                slowest,
                rig.run({.connections = 32, .duration = Seconds(0.25), .perSecond = 200}, transfers).percentile(99));
        }
        const Cost cost = importing.get();
        findings.strain.rows.push_back({figure(static_cast<double>(count)) + " statement lines, " + what,
                                        figure(cost.elapsed.count(), 1) + " s, " + inMegabytes(cost.peakBytes),
                                        "15 s"});
        findings.strain.rows.push_back({"the slowest transfer meanwhile", inMilliseconds(slowest), ""});
        return json::serialize(json::parse(cost.output).at("statement"));
    };
    rig.command({"bank", "withdraw", measure("each booked as a payout's result"), "--note", "to match it anew"});
    measure("each matched with a voucher");
    rig.audit();
}

} // namespace counterfoil::bench
