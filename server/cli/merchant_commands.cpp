#include "core/office/ledger/merchants.h"
#include "server/cli/command.h"

namespace counterfoil::cli {
namespace {

MerchantCode merchantOf(const Invocation& call) {
    return call.name<MerchantCode>("CODE").value();
}

/// JSON with or without --json, since it is for a program to store.
int printKey(const Invocation& call, const office::IssuedKey& key) {
    const json::object issued{{"merchant", merchantOf(call).value}, {"key", key.secret}, {"key_id", key.id.value}};
    call.print(issued, json::serialize(issued));
    return 0;
}

int runMerchantAdd(Invocation& call) {
    const std::int64_t fee = call.integer("--fee-bps").value_or(0);
    return printKey(call, call.perform(office::addMerchant, merchantOf(call), fee));
}

int runMerchantSet(Invocation& call) {
    const std::int64_t fee = call.integer("--fee-bps").value();
    call.perform(office::setFee, merchantOf(call), fee);
    call.print({{"merchant", merchantOf(call).value}, {"fee_bps", fee}},
               "The fee is now " + formatDecimal(fee, 2) + "% of each order paid.");
    return 0;
}

int runMerchantList(Invocation& call) {
    json::array merchants;
    std::string lines = "merchant\tfee_bps\tfrozen";
    for (const Merchant& merchant : office::listMerchants(call.book(), call.actor())) {
        merchants.push_back(
            {{"merchant", merchant.code.value}, {"fee_bps", merchant.feeBps}, {"frozen", merchant.frozen}});
        lines +=
            '\n' + merchant.code.value + '\t' + std::to_string(merchant.feeBps) + (merchant.frozen ? "\tyes" : "\tno");
    }
    call.print(json::object{{"data", merchants}}, lines);
    return 0;
}

template <office::OlderKeys Older>
int runKeyIssue(Invocation& call) {
    return printKey(call, call.perform(office::issueKey, merchantOf(call), Older));
}

int runKeyRevoke(Invocation& call) {
    const KeyId key(call.integer("KEY_ID").value());
    call.perform(office::revokeKey, merchantOf(call), key);
    call.print({{"merchant", merchantOf(call).value}, {"revoked", key.value}},
               "Key " + std::to_string(key.value) + " no longer works.");
    return 0;
}

int runKeyList(Invocation& call) {
    json::array keys;
    std::string lines = "key_id\tstarts\tcreated\trevoked";
    const Zone& zone = call.book().info().zone;
    for (const MerchantKey& key : office::listKeys(call.book(), call.actor(), merchantOf(call))) {
        json::object shown{
            {"key_id", key.id.value}, {"starts", key.hint}, {"created_at", formatInstant(key.createdAt)}};
        if (key.revokedAt) {
            shown["revoked_at"] = formatInstant(*key.revokedAt);
        }
        keys.push_back(std::move(shown));
        lines += '\n' + std::to_string(key.id.value) + '\t' + key.hint + '\t' + zone.format(key.createdAt) + '\t' +
                 (key.revokedAt ? zone.format(*key.revokedAt) : "no");
    }
    call.print(json::object{{"data", keys}}, lines);
    return 0;
}

} // namespace

void addMerchantCommands(Commands& commands) {
    const Option code{"CODE", "", "The merchant's code", Option::Use::Required};
    const std::string feeHelp = "The fee on each paid order, in hundredths of a percent";
    commands.insert(commands.end(), {{"merchant", "Add merchants, and manage their fees and API keys"},
                                     {"merchant add",
                                      "Add a merchant and print its API key, this once",
                                      {code, {"--fee-bps", "N", feeHelp + " [0]"}},
                                      runMerchantAdd},
                                     {"merchant set",
                                      "Change a merchant's fee",
                                      {code, {"--fee-bps", "N", feeHelp, Option::Use::Required}},
                                      runMerchantSet},
                                     {"merchant list", "List the merchants", {}, runMerchantList},
                                     {"merchant key", "Manage API keys; each change holds at once on running servers"},
                                     {"merchant key add",
                                      "Issue a further key, so that the merchant can switch without a gap",
                                      {code},
                                      runKeyIssue<office::OlderKeys::Keep>},
                                     {"merchant key rotate",
                                      "Issue a new key and revoke all the others",
                                      {code},
                                      runKeyIssue<office::OlderKeys::Revoke>},
                                     {"merchant key revoke",
                                      "Revoke one key",
                                      {code, {"KEY_ID", "", "As `merchant key list` shows it", Option::Use::Required}},
                                      runKeyRevoke},
                                     {"merchant key list", "List a merchant's keys", {code}, runKeyList}});
}

} // namespace counterfoil::cli
