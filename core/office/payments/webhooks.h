#pragma once

#include "core/office/engine/deed.h"
#include "core/office/engine/secrets.h"
#include "core/store/payments/webhooks.h"

namespace counterfoil::office {

struct WebhookForm {
    /// If empty it stays as it is, with what the operator has allowed for it.
    std::optional<std::string> url;
    /// Allows plain HTTP and private addresses. Only the operator may.
    bool allowPrivate = false;
    bool newSecret = false;
    /// Replaced secrets, the one that this form replaces too, stop signing at once.
    bool revokeOld = false;
};

/// Returns the secret if it is new, the one time that it is shown. What is waiting to be tried again goes at once, and
/// a webhook that 410 had stopped is called again.
std::optional<std::string> setWebhook(const Deed& deed, const SealingKey& key, const MerchantCode& merchant,
                                      const WebhookForm& form);
void removeWebhook(const Deed& deed, const MerchantCode& merchant);

/// Sends one voucher's webhook again, whatever became of it.
void redeliver(const Deed& deed, Seq voucher);
/// Sends again all that were given up on, and returns how many they are. Those still waiting go at once too.
std::int64_t redeliverFailed(const Deed& deed, const MerchantCode& merchant);

/// The secrets to sign with, the newest first.
std::vector<std::string> unsealWebhook(const store::Webhook& webhook, const SealingKey& key);

} // namespace counterfoil::office
