#include "core/office/ledger/merchants.h"
#include "core/store/ledger/names.h"
#include "server/cli/command.h"
#include "server/cli/naming.h"
#include "server/cli/terms_options.h"

#include <QStringList>

namespace counterfoil::cli {
namespace {

MerchantCode merchantOf(const Invocation& call) {
    return call.name<MerchantCode>("CODE").value();
}

/// JSON with or without --json, since it is for a program to store.
int printKey(const Invocation& call, const office::IssuedKey& key) {
    json::object issued{{"merchant", merchantOf(call).value},
                        {"key", key.secret},
                        {"key_id", key.id.value},
                        {"read_only", key.access == KeyAccess::ReadOnly}};
    if (key.access == KeyAccess::Full && !key.revokedReadOnly.empty()) {
        issued["warning"] = "This key can make changes. Read-only keys were revoked too: give their holders new ones "
                            "from `merchant key add --read-only`.";
    }
    call.print(issued, json::serialize(issued));
    return 0;
}

int runMerchantAdd(Invocation& call) {
    const std::int64_t fee = call.integer("--fee-bps").value_or(0);
    const Setter setTerms = termsSetter(call, merchantOf(call));
    return printKey(call, call.perform([&](const office::Deed& deed) {
        office::IssuedKey key = office::addMerchant(deed, merchantOf(call), fee);
        nameFrom(call, "--name", deed, Nameable::merchant(merchantOf(call)));
        setTerms(deed);
        return key;
    }));
}

int runMerchantSet(Invocation& call) {
    const MerchantCode code = merchantOf(call);
    const std::array setters{termsSetter(call, code), settlementSetter(call, code)};
    const auto [shown, said] = call.perform([&](const office::Deed& deed) {
        json::object set{{"merchant", code.value}};
        QStringList sentences;
        if (const auto name = nameFrom(call, "--name", deed, Nameable::merchant(code))) {
            set["name"] = *name;
            sentences << QString::fromStdString(nameSentence(*name));
        }
        for (const Setter& setter : setters) {
            const Said done = setter(deed);
            set.insert(done.members.begin(), done.members.end());
            std::ranges::transform(done.sentences, std::back_inserter(sentences), &QString::fromStdString);
        }
        return std::pair(set, sentences.join(' ').toStdString());
    });
    if (said.empty()) {
        throw Failure(Code::InvalidRequest, "Say what to change, such as --fee-bps or --name.");
    }
    call.print(shown, said);
    return 0;
}

int runMerchantList(Invocation& call) {
    json::array merchants;
    std::string lines = "merchant\tfee_bps\tfrozen";
    const std::vector<Merchant> all = office::listMerchants(call.book(), call.actor());
    std::vector<Nameable> things;
    std::ranges::transform(all, std::back_inserter(things),
                           [](const Merchant& one) { return Nameable::merchant(one.code); });
    const Names names =
        call.book().read([&](store::Snapshot& snapshot) { return store::namesOf(snapshot.db, things); });
    lines += names.given().empty() ? "" : "\tname";
    for (const Merchant& merchant : all) {
        merchants.push_back(
            {{"merchant", merchant.code.value}, {"fee_bps", merchant.feeBps}, {"frozen", merchant.frozen}});
        lines +=
            '\n' + merchant.code.value + '\t' + std::to_string(merchant.feeBps) + (merchant.frozen ? "\tyes" : "\tno");
        if (const Message name = names.of(Nameable::merchant(merchant.code)); !name.empty()) {
            merchants.back().as_object()["name"] = name.english();
            lines.append("\t").append(name.english());
        }
    }
    call.print(json::object{{"data", merchants}}, lines);
    return 0;
}

template <office::OlderKeys Older>
int runKeyIssue(Invocation& call) {
    const KeyAccess access = call.flag("--read-only") ? KeyAccess::ReadOnly : KeyAccess::Full;
    return printKey(call, call.perform(office::issueKey, merchantOf(call), Older, access));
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
    std::string lines = "key_id\tstarts\tcreated\trevoked\tread_only";
    const Zone& zone = call.book().info().zone;
    for (const MerchantKey& key : office::listKeys(call.book(), call.actor(), merchantOf(call))) {
        json::object shown{{"key_id", key.id.value},
                           {"starts", key.hint},
                           {"created_at", formatInstant(key.createdAt)},
                           {"read_only", key.access == KeyAccess::ReadOnly}};
        if (key.revokedAt) {
            shown["revoked_at"] = formatInstant(*key.revokedAt);
        }
        keys.push_back(std::move(shown));
        lines += '\n' + std::to_string(key.id.value) + '\t' + key.hint + '\t' + zone.format(key.createdAt) + '\t' +
                 (key.revokedAt ? zone.format(*key.revokedAt) : "no") +
                 (key.access == KeyAccess::ReadOnly ? "\tyes" : "\tno");
    }
    call.print(json::object{{"data", keys}}, lines);
    return 0;
}

} // namespace

void addMerchantCommands(Commands& commands) {
    const Option code{"CODE", "", "The merchant's code", Option::Use::Required};
    const Option name = nameOption("--name", "What people call it");
    commands.insert(commands.end(),
                    {{"merchant", "Add merchants, and manage their fees and API keys"},
                     {"merchant add", "Add a merchant and print its API key, this once", withTermsOptions({code, name}),
                      runMerchantAdd},
                     {"merchant set", "Change a merchant's name or terms",
                      withSettlementOptions(withTermsChangeOptions(withTermsOptions({code, name}))), runMerchantSet},
                     {"merchant list", "List the merchants", {}, runMerchantList},
                     {"merchant key", "Manage API keys; each change holds at once on running servers"},
                     {"merchant key add",
                      "Issue a further key, so that the merchant can switch without a gap",
                      {code, {"--read-only", "", "One that gets 403 for any change", Option::Use::Flag}},
                      runKeyIssue<office::OlderKeys::Keep>},
                     {"merchant key rotate",
                      "Issue a new key and revoke all the others",
                      {code, {"--read-only", "", "Replace only the read-only keys, with another", Option::Use::Flag}},
                      runKeyIssue<office::OlderKeys::Revoke>},
                     {"merchant key revoke",
                      "Revoke one key",
                      {code, {"KEY_ID", "", "As `merchant key list` shows it", Option::Use::Required}},
                      runKeyRevoke},
                     {"merchant key list", "List a merchant's keys", {code}, runKeyList}});
}

} // namespace counterfoil::cli
