#include "core/office/payments/webhooks.h"

#include "core/crypto/cipher.h"
#include "core/crypto/webhook_signature.h"
#include "core/model/retired_keys.h"
#include "core/model/shown_url.h"
#include "core/office/engine/urls.h"
#include "core/office/payments/payments.h"
#include "core/store/ledger/merchants.h"
#include "core/store/payments/outbox.h"
#include "core/values/message.h"

namespace counterfoil::office {
namespace {

std::string placeOf(const store::Webhook& webhook) {
    return "the webhook of merchant " + quote(webhook.merchantCode.value);
}

Lane webhookLane(const MerchantCode& merchant) {
    return {std::string(topics::webhook), merchant.value};
}

store::Webhook requireWebhook(store::Connection& db, const MerchantCode& merchant) {
    auto webhook = store::findWebhook(db, merchant);
    if (!webhook) {
        throw Failure(Code::NotFound, Message::of("Merchant %1 has no webhook.", quote(merchant.value)));
    }
    return std::move(*webhook);
}

void requireCallable(store::Connection& db, const MerchantCode& merchant) {
    if (requireWebhook(db, merchant).gone) {
        throw Failure(Code::WrongState,
                      Message::of("The webhook of merchant %1 answered 410, and is stopped. Set it again first.",
                                  quote(merchant.value)));
    }
}

/// Sealed as the present secret and then, after a line break, any retired ones.
struct WebhookSecrets {
    std::string present;
    std::vector<RetiredKey> retired;

    static WebhookSecrets parse(const std::string& text) {
        const std::size_t end = text.find('\n');
        return end == std::string::npos
                   ? WebhookSecrets{text}
                   : WebhookSecrets{text.substr(0, end), retiredKeysFromJson(json::parse(text.substr(end)))};
    }

    std::string text() const { return retired.empty() ? present : present + '\n' + json::serialize(toJson(retired)); }
};

store::Webhook webhookAt(const Deed& deed, const MerchantCode& merchant, const std::string& url, bool allowPrivate) {
    store::Webhook webhook{store::requireMerchant(deed.db(), merchant).id, merchant,
                           checkedUrl(Message::of("A webhook's URL"), url), allowPrivate};
    if (!allowPrivate && !webhook.url.starts_with("https://")) {
        throw Failure(Code::InvalidRequest,
                      Message::of("A webhook's URL must start with https://, unless the operator allows otherwise."));
    }
    if (auto earlier = store::findWebhook(deed.db(), merchant)) {
        webhook.sealedSecret = std::move(earlier->sealedSecret);
    }
    return webhook;
}

/// Returns the secret if it is new.
std::optional<std::string> changeSecrets(store::Webhook& webhook, const SealingKey& key, const WebhookForm& form) {
    const bool renew = form.newSecret || webhook.sealedSecret.empty();
    if (!renew && !form.revokeOld) {
        return std::nullopt;
    }
    // A new secret needs no old one, which mends a webhook whose sealing key is lost.
    WebhookSecrets secrets =
        WebhookSecrets::parse(renew ? crypto::tryUnseal(key.value, placeOf(webhook), webhook.sealedSecret).value_or("")
                                    : crypto::unseal(key.value, placeOf(webhook), webhook.sealedSecret));
    if (renew) {
        if (!secrets.present.empty()) {
            retire(secrets.retired, {.text = secrets.present, .until = now() + secretOverlap});
        }
        secrets.present = crypto::newWebhookSecret();
    }
    if (form.revokeOld) {
        secrets.retired.clear();
    }
    webhook.sealedSecret = crypto::seal(key.value, placeOf(webhook), secrets.text());
    return renew ? std::optional(secrets.present) : std::nullopt;
}

} // namespace

std::optional<std::string> setWebhook(const Deed& deed, const SealingKey& key, const MerchantCode& merchant,
                                      const WebhookForm& form) {
    deed.actor.require(Permission::Administer);
    if (form.allowPrivate && deed.actor.role != Role::Operator) {
        throw Failure(Code::Forbidden, Message::of("Only the operator can allow a private address."));
    }
    store::Webhook webhook =
        form.url ? webhookAt(deed, merchant, *form.url, form.allowPrivate) : requireWebhook(deed.db(), merchant);
    webhook.unguarded = webhook.unguarded || form.allowPrivate;
    std::optional<std::string> newSecret = changeSecrets(webhook, key, form);
    store::saveWebhook(deed.db(), webhook);
    store::hastenLane(deed.db(), webhookLane(merchant));
    deed.log("webhook_set", merchant.value,
             {{"url", shownUrl(webhook.url)},
              {"allow_private", webhook.unguarded},
              {"new_secret", newSecret.has_value()},
              {"revoke_old", form.revokeOld}});
    return newSecret;
}

void removeWebhook(const Deed& deed, const MerchantCode& merchant) {
    deed.actor.require(Permission::Administer);
    store::deleteWebhook(deed.db(), requireWebhook(deed.db(), merchant).merchant);
    deed.log("webhook_removed", merchant.value);
}

void redeliver(const Deed& deed, Seq voucher) {
    deed.actor.require(Permission::Prepare);
    const Voucher found = requireVoucher(deed.db(), voucher);
    if (found.key.merchant == platform || !found.byPlatform()) {
        throw Failure(Code::WrongState,
                      Message::of("Webhooks tell only of vouchers that the platform made for a merchant."));
    }
    requireCallable(deed.db(), found.merchantCode);
    store::enqueue(deed.db(), webhookLane(found.merchantCode), voucher, now());
    deed.log("webhook_redelivered", found.number());
}

std::int64_t redeliverFailed(const Deed& deed, const MerchantCode& merchant) {
    deed.actor.require(Permission::Prepare);
    requireCallable(deed.db(), merchant);
    store::hastenLane(deed.db(), webhookLane(merchant));
    const std::int64_t count = store::reviveLane(deed.db(), webhookLane(merchant));
    deed.log("webhook_redelivered", merchant.value, {{"count", count}});
    return count;
}

std::vector<std::string> unsealWebhook(const store::Webhook& webhook, const SealingKey& key) {
    const auto secrets = WebhookSecrets::parse(crypto::unseal(key.value, placeOf(webhook), webhook.sealedSecret));
    return secretsInForce(secrets.present, secrets.retired);
}

} // namespace counterfoil::office
