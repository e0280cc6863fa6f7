#include "tests/bench/bank.h"

#include "core/model/payout_run.h"
#include "tests/bench/rig.h"
#include "tests/files/statements.h"

#include <QDateTime>

#include <future>

namespace counterfoil::bench {
namespace {

constexpr std::int64_t statementLines = 100'000;

/// Has the shop ask for that many payouts, and returns the lines of a bank that has paid them all.
std::vector<test::StatedLine> linesOfPayouts(Rig& rig, std::int64_t count) {
    const std::string balances = rig.scratch("balances.csv");
    test::writeFile(balances, "merchant,account,debit,credit\nshop,balance,,90000000.00\n");
    rig.command({"import", "opening-balances", balances});
    rig.command({"merchant", "set", "shop", "--payee-name", "Tea Ltd", "--payee-account", "6222020200112233445",
                 "--payee-bank", "ICBKCNBJ"});
    const QString today = QDateTime::currentDateTimeUtc().date().toString(Qt::ISODate);
    const std::string runFile = rig.scratch("run.csv");
    std::vector<test::StatedLine> lines;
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
            lines.push_back({today, -QString(cells.at(4)).remove('.').toLongLong(), cells.at(0), "Tea Ltd", "Payout"});
        }
    }
    return lines;
}

QByteArray camtOf(const std::vector<test::StatedLine>& lines) {
    QString entries;
    std::int64_t closing = 0;
    for (const test::StatedLine& line : lines) {
        entries += test::camtEntry(line);
        closing += line.fen;
    }
    return test::camtDocument(test::camtStatement(0, closing, lines.front().date, entries));
}

Timings timeStatement(const Settings& settings, int count) {
    Rig rig(settings.folder, {"init", "--zone", "UTC"});
    const std::vector<test::StatedLine> lines = linesOfPayouts(rig, count);
    const std::string file = rig.scratch("statement");
    const Traffic transfers = rig.singles(rig.shop());
    Timings timings;
    // The command fails unless every line is matched.
    const auto import = [&](const std::string& what, const QByteArray& statement) {
        test::writeFile(file, statement.toStdString());
        auto importing = std::async(std::launch::async, [&] { return rig.command({"bank", "import", file}); });
        Seconds slowest{};
        while (importing.wait_for(Seconds(0)) != std::future_status::ready) {
            slowest = std::max(
                slowest,
                rig.run({.connections = 32, .duration = Seconds(0.25), .perSecond = 200}, transfers).percentile(99));
        }
        const Cost cost = importing.get();
        timings.emplace_back("a statement's lines, " + what, cost.elapsed);
        timings.emplace_back("the slowest transfer meanwhile", slowest);
        return json::serialize(json::parse(cost.output).at("statement"));
    };
    const auto withdraw = [&](const std::string& statement) {
        return rig.command({"bank", "withdraw", statement, "--note", "to match it anew"}).elapsed;
    };
    const QByteArray csv = test::plainStatement(lines);
    withdraw(import("each booked as a payout's result", csv));
    timings.emplace_back("withdrawing it", withdraw(import("each matched with a voucher", csv)));
    timings.emplace_back("report `bank-reconciliation`, with none matched",
                         rig.exportReport("bank-reconciliation").elapsed);
    import("matched from camt.053", camtOf(lines));
    for (const std::string name : {"bank-reconciliation", "bank-lines"}) {
        timings.emplace_back("report `" + name + '`', rig.exportReport(name).elapsed);
    }
    rig.audit();
    return timings;
}

} // namespace

void bankStatement(const Settings& settings, Findings& findings) {
    findings.addAtTwoSizes(static_cast<int>(std::min(statementLines, settings.largeBookVouchers)),
                           std::bind_front(timeStatement, settings));
}

} // namespace counterfoil::bench
