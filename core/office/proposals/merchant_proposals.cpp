#include "core/office/ledger/accounts.h"
#include "core/office/ledger/freezing.h"
#include "core/office/ledger/merchants.h"
#include "core/office/ledger/naming.h"
#include "core/office/proposals/types.h"
#include "core/store/ledger/accounts.h"
#include "core/store/ledger/merchants.h"
#include "core/values/mention.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

Message percentOf(std::int64_t bps) {
    return Message::verbatim(formatDecimal(bps, 2) + '%');
}

ProposedChange newKeyChange(KeyAccess access) {
    return {access == KeyAccess::ReadOnly ? Message::of("Read-only API key") : Message::of("API key"),
            {},
            Message::of("A new one, shown once to the maker")};
}

Done doneWithKey(const MerchantCode& merchant, const IssuedKey& key) {
    return {{{"merchant", merchant.value}, {"key_id", key.id.value}}, key.secret};
}

Plan planMerchant(const Planning& planning) {
    const auto code = planning.terms.required("merchant").name<MerchantCode>();
    const auto feeGiven = planning.terms.optional("fee_bps");
    const std::int64_t fee = feeGiven ? feeGiven->integer(0, maxFeeBps) : 0;
    const std::string name = planning.text("name");
    return {.subject = subjectOf("merchant", code.value),
            .about = mention(Nameable::Kind::Merchant, code.value),
            .changes = {{Message::of("Merchant"), {}, Message::verbatim(name.empty() ? code.value : name)},
                        {Message::of("Fee"), {}, percentOf(fee)},
                        newKeyChange(KeyAccess::Full)},
            .act = [=](const Deed& deed) {
                const IssuedKey key = addMerchant(deed, code, fee);
                setName(deed, Nameable::merchant(code), name);
                return doneWithKey(code, key);
            }};
}

Plan planKey(const Planning& planning) {
    const auto code = planning.named<MerchantCode>("merchant");
    const OlderKeys older = planning.flag("revoke_others") ? OlderKeys::Revoke : OlderKeys::Keep;
    const KeyAccess asked = planning.flag("read_only") ? KeyAccess::ReadOnly : KeyAccess::Full;
    const std::vector<MerchantKey> keys = store::keysOf(planning.db, store::requireMerchant(planning.db, code).id);
    const KeyIssue issue = KeyIssue::among(keys, older, asked);
    Plan plan{.subject = subjectOf("keys", code.value),
              .merchant = code,
              .changes = {newKeyChange(issue.access)},
              .act = [=](const Deed& deed) { return doneWithKey(code, issueKey(deed, code, older, asked)); }};
    for (const MerchantKey& key : issue.revoked) {
        plan.changes.push_back({key.access == KeyAccess::ReadOnly ? Message::of("Read-only API key %1…", key.hint)
                                                                  : Message::of("API key %1…", key.hint),
                                Message::word(Word("active")), Message::word(Word("revoked"))});
    }
    json::array live;
    for (const MerchantKey& key : keys) {
        if (!key.revokedAt) {
            live.emplace_back(key.id.value);
        }
    }
    plan.state = std::move(live);
    return plan;
}

AccountTerms accountTermsOf(const Planning& planning) {
    AccountTerms terms;
    if (const auto overdraft = planning.terms.optional("overdraft")) {
        terms.overdraft =
            overdraft->value() == "unlimited" ? unlimitedOverdraft : Money(overdraft->integer(0, maxExact));
    }
    if (const auto glCode = planning.terms.optional("gl_code")) {
        terms.glCode = glCode->name();
    }
    return terms;
}

NamedAccount namedAccountOf(const Planning& planning) {
    return {planning.merchant(), planning.terms.required("account").name<AccountName>()};
}

Message overdraftInWords(Money overdraft, Currency currency) {
    return overdraft == unlimitedOverdraft ? Message::of("Unlimited") : Message::of("%1", Amount(overdraft, currency));
}

/// Of an account's terms, only a higher overdraft gives the means to move money.
Plan planOverdraft(const NamedAccount& named, const AccountTerms& terms, Money before, Currency currency,
                   std::function<void(const Deed&)> change) {
    const Money after = terms.overdraft.value_or(before);
    const MerchantCode merchant = named.merchant.value_or(MerchantCode());
    return {
        .subject = terms.overdraft ? subjectOf("overdraft", named.label()) : "",
        .state = before.minor(),
        .about = mention(Nameable::Kind::Account, named.label()),
        .merchant = merchant,
        .changes = {{Message::of("Overdraft"), overdraftInWords(before, currency), overdraftInWords(after, currency)}},
        .actsAtOnce = after <= before,
        .act = [merchant, name = named.name, change = std::move(change)](const Deed& deed) {
            change(deed);
            return Done{{{"merchant", merchant.value}, {"account", name.value}}};
        }};
}

Plan planAccount(const Planning& planning) {
    const NamedAccount named = namedAccountOf(planning);
    const auto typeGiven = planning.terms.optional("type");
    const auto type = typeGiven ? std::optional(parseAccountType(typeGiven->name())) : std::nullopt;
    const auto currencyGiven = planning.terms.optional("currency");
    const Currency currency = currencyGiven ? currencyGiven->currency() : planning.book.currency;
    const AccountTerms terms = accountTermsOf(planning);
    const std::string title = planning.text("title");
    return planOverdraft(named, terms, Money(), currency, [=](const Deed& deed) {
        addAccount(deed, named, type, currency, terms);
        setName(deed, Nameable::account(named.merchant.value_or(MerchantCode()), named.name), title);
    });
}

Plan planAccountTerms(const Planning& planning) {
    const NamedAccount named = namedAccountOf(planning);
    const AccountTerms terms = accountTermsOf(planning);
    const Account account = store::requireAccount(planning.db, named.key(planning.db));
    return planOverdraft(named, terms, account.overdraft, account.currency,
                         [=](const Deed& deed) { changeAccount(deed, named, terms); });
}

Plan planFreeze(const Planning& planning) {
    Freeze freeze{.merchant = planning.terms.required("merchant").name<MerchantCode>(),
                  .frozen = planning.terms.required("frozen").boolean(),
                  .reason = planning.text("reason")};
    if (const auto account = planning.terms.optional("account")) {
        freeze.account = account->name<AccountName>();
    }
    const Merchant merchant = store::requireMerchant(planning.db, freeze.merchant);
    const bool was =
        freeze.account ? store::requireAccount(planning.db, {merchant.id, *freeze.account}).frozen : merchant.frozen;
    const auto worded = [](bool frozen) { return Message::word(Word(frozen ? "frozen" : "active")); };
    return {.subject = subjectOf("freeze", freeze.subject()),
            .state = was,
            .about = mentionMerchantOrAccount(freeze.subject()),
            .merchant = freeze.merchant,
            .memo = freeze.reason,
            .changes = {{Message::of("State"), worded(was), worded(freeze.frozen)}},
            .actsAtOnce = freeze.frozen,
            .act = [freeze](const Deed& deed) {
                setFrozen(deed, freeze);
                return Done();
            }};
}

} // namespace

extern const ProposalType merchantProposal{"new_merchant", Permission::Administer, planMerchant};
extern const ProposalType keyProposal{"new_key", Permission::Administer, planKey};
extern const ProposalType accountProposal{"new_account", Permission::Administer, planAccount};
extern const ProposalType overdraftProposal{"overdraft", Permission::Administer, planAccountTerms};
extern const ProposalType unfreezingProposal{"unfreezing", Permission::Prepare, planFreeze};

} // namespace counterfoil::office
