#include "tests/faults/restore_drill.h"

#include "tests/providers/payments.h"

namespace counterfoil::faults {

std::vector<std::string> payAcrossARestore(Site& site) {
    const QTemporaryDir elsewhere;
    const auto file = [&](const char* name) { return elsewhere.filePath(name).toStdString(); };
    std::string folder = site.book->folder();
    const auto run = [&](test::Arguments arguments) {
        arguments.insert(arguments.end(), {"--data", folder, "--json"});
        return test::runProgram(test::counterfoilProgram(), arguments);
    };
    const auto payWhatWaits = [&] {
        const test::Ran made =
            run({"payout-run", "create", "--account", Bank::account, "--except", site.shops.back().merchant().code});
        if (made.ok() && run({"payout-run", "export", json::serialize(made.json().at("id")), "--format", "pain.001",
                              "--out", file("run.xml")})
                             .ok()) {
            site.bank.pay(test::readFile(file("run.xml")));
        }
    };

    test::TestMerchant merchant(*site.book, site.servers.front().running());
    site.givePayee(merchant.merchantCode());
    test::writeFile(file("opening.csv"), "account,balance\nbalance,100.00\n");
    site.book->must({"import", "opening-balances", file("opening.csv"), "--merchant", merchant.merchantCode()});
    std::vector<std::string> owed{"before-the-backup", "after-the-backup", "after-the-restore"};
    merchant.mustPost(test::payoutOf(owed.at(0), 100));
    site.book->must({"backup", file("backup")});
    merchant.mustPost(test::payoutOf(owed.at(1), 200));
    const std::size_t paidBefore = site.bank.payments().size();
    payWhatWaits();

    folder = file("restored");
    run({"restore", file("backup")});
    const test::TestServer server{std::filesystem::path(folder)};
    test::Client client = server.client(merchant.apiKey());
    payWhatWaits();
    test::writeFile(file("statement.csv"), site.bank.statement(paidBefore));
    run({"bank", "import", file("statement.csv"), "--account", Bank::account});
    run({"payout-run", "resume"});
    // Only now does the merchant send again what the book has forgotten.
    client.post("/v1/vouchers", test::payoutOf(owed.at(1), 200));
    client.post("/v1/vouchers", test::payoutOf(owed.at(2), 300));
    payWhatWaits();
    return owed;
}

} // namespace counterfoil::faults
