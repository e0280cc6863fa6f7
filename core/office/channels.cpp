#include "core/office/channels.h"

#include "core/crypto/cipher.h"
#include "core/crypto/digest.h"
#include "core/crypto/rsa.h"
#include "core/crypto/webhook_signature.h"
#include "core/model/phrase.h"
#include "core/model/retired_keys.h"
#include "core/office/urls.h"

#include <utility>

namespace counterfoil::office {
namespace {

[[noreturn]] void refuseForm(const std::string& why) {
    throw Failure(Code::InvalidRequest, why);
}

/// Names the public settings too, so that whoever can write to the database cannot slip in a provider key of their own.
std::string placeOf(const store::StoredChannel& channel) {
    return "channel " + quote(channel.name.value) + " with settings " +
           toHex(crypto::sha256(store::publicSettingsOf(channel.settings)));
}

/// Says which of the form's keys it was that did not parse.
template <class Key>
Key parsedKey(std::string_view refusal, const std::string& text) {
    try {
        return Key::parse(text);
    } catch (const Failure& failure) {
        refuseForm(Phrase::of(refusal, failure.what()));
    }
}

std::string trimmed(const std::string& text) {
    return QString::fromStdString(text).remove(QChar::ByteOrderMark).trimmed().toStdString();
}

void takeIds(ChannelSettings& settings, const ChannelForm& form) {
    const auto take = [](std::string& setting, const std::string& given, std::string_view what) {
        if (!given.empty()) {
            requireName(what, given);
            setting = given;
        }
    };
    take(settings.appId, form.appId, Phrase::of("The app id"));
    take(settings.sellerId, form.sellerId, Phrase::of("The seller id"));
    const bool isSerial = form.certificate.empty() || isName(form.certificate);
    take(settings.serial,
         isSerial ? form.certificate
                  : parsedKey<crypto::RsaPublicKey>(Phrase::of("The certificate: %1"), form.certificate).serial(),
         Phrase::of("The certificate's serial number"));
    if (!form.productCode.empty()) {
        if (settings.type != "alipay" ||
            (form.productCode != "FACE_TO_FACE_PAYMENT" && form.productCode != "QR_CODE_OFFLINE")) {
            refuseForm(
                Phrase::of("Only Alipay has a product code, and it is FACE_TO_FACE_PAYMENT or QR_CODE_OFFLINE."));
        }
        settings.productCode = form.productCode;
    }
    if (!form.notifyUrl.empty()) {
        settings.notifyUrl = checkedUrl(Phrase::of("The notify URL"), form.notifyUrl);
    }
}

void replaceSecret(ChannelSettings& settings, std::string secret) {
    if (!settings.secret.empty() && settings.secret != secret) {
        retire(settings.retiredSecrets, {.text = settings.secret, .until = now() + secretOverlap});
    }
    settings.secret = std::move(secret);
}

/// A provider signs with an old key and its successor for some days, so the old one goes on counting: a certificate
/// until it expires.
void replaceProviderKeys(ChannelSettings& settings, const ChannelForm& form) {
    constexpr std::chrono::days bareKeyOverlap(14);
    const auto earlier = std::exchange(settings.providerKeys, {});
    for (const auto& [id, text] : form.providerKeys) {
        const auto key = parsedKey<crypto::RsaPublicKey>(Phrase::of("The provider's key: %1"), text);
        const std::string name = id.empty() ? key.serial() : id;
        if (settings.type == "wechat" && !isName(name)) {
            refuseForm(Phrase::of("WeChat Pay's public key needs its id, which starts with PUB_KEY_ID_."));
        }
        settings.providerKeys[name] = trimmed(text);
    }
    for (const auto& [id, text] : earlier) {
        const auto kept = settings.providerKeys.find(id);
        if (kept == settings.providerKeys.end() || kept->second != text) {
            const auto validity = crypto::RsaPublicKey::parse(text).validity();
            retire(settings.retiredProviderKeys, {id, text, validity ? validity->until : now() + bareKeyOverlap});
        }
    }
}

void takeKeys(ChannelSettings& settings, const ChannelForm& form) {
    if (!form.privateKey.empty()) {
        settings.privateKey =
            parsedKey<crypto::RsaPrivateKey>(Phrase::of("The private key: %1"), form.privateKey).pem();
    }
    if (!form.apiKey.empty()) {
        replaceSecret(settings, trimmed(form.apiKey));
    }
    if (!form.providerKeys.empty()) {
        replaceProviderKeys(settings, form);
    }
}

void requireComplete(const ChannelSettings& settings, const Deed& deed) {
    const bool wechat = settings.type == "wechat";
    for (const auto& [missing, what] :
         {std::pair{settings.appId.empty(), Phrase::of("its app id")},
          {settings.sellerId.empty(), wechat ? Phrase::of("its seller id (mchid)") : Phrase::of("its seller id (PID)")},
          {settings.notifyUrl.empty(),
           Phrase::of("a notify URL: this server's /v1/callbacks/NAME as the provider reaches it")},
          {settings.privateKey.empty(), Phrase::of("its private key")},
          {settings.providerKeys.empty(), Phrase::of("the provider's public key")},
          {wechat && settings.serial.empty(), Phrase::of("its certificate, or that one's serial number")},
          {wechat && settings.secret.size() != crypto::aesKeyBytes, Phrase::of("its APIv3 key of 32 characters")},
          {settings.notifyUrl.find('?') != std::string::npos, Phrase::of("a notify URL with no query")},
          {!wechat && settings.providerKeys.size() > 1, Phrase::of("just one provider's key")},
          {deed.group.book().currency != Currency(), Phrase::of("a book in CNY")}}) {
        if (missing) {
            refuseForm(Phrase::of("A channel of type %1 needs %2.", settings.type, what));
        }
    }
    // Alipay's console shows the app's public key beside Alipay's, and the two are easily mixed up.
    const std::string proof = crypto::RsaPrivateKey::parse(settings.privateKey).sign("proof");
    for (const auto& [id, text] : settings.providerKeys) {
        if (crypto::RsaPublicKey::parse(text).verifies("proof", proof)) {
            refuseForm(Phrase::of(
                "The provider's key is the public half of your own private key. Give the provider's instead."));
        }
    }
}

/// Returns a generic channel's secret if it is new.
std::optional<std::string> saveForm(const Deed& deed, const SealingKey& key, const ChannelName& name,
                                    ChannelSettings settings, const ChannelForm& form) {
    if (!form.url.empty()) {
        if (deed.actor.role != Role::Operator) {
            throw Failure(Code::Forbidden, Phrase::of("Only the operator can set the address that a channel calls."));
        }
        settings.url = checkedUrl(Phrase::of("The channel's URL"), form.url);
        if (settings.type == "wechat" && settings.url.ends_with('/')) {
            settings.url.pop_back();
        }
    }
    std::optional<std::string> newSecret;
    if (settings.type != "generic") {
        if (form.newSecret || (settings.type == "alipay" && !(form.apiKey + form.certificate).empty())) {
            refuseForm(form.newSecret
                           ? Phrase::of("A channel of type %1 has no secret of ours.", settings.type)
                           : Phrase::of("A channel of type %1 has no API key or certificate.", settings.type));
        }
        takeIds(settings, form);
        takeKeys(settings, form);
        requireComplete(settings, deed);
    } else if (!(form.notifyUrl + form.appId + form.sellerId + form.productCode + form.certificate + form.privateKey +
                 form.apiKey)
                    .empty() ||
               !form.providerKeys.empty()) {
        refuseForm(Phrase::of("A generic channel takes no ids or keys."));
    } else if (form.newSecret || settings.secret.empty()) {
        newSecret = crypto::newWebhookSecret();
        replaceSecret(settings, *newSecret);
    }
    if (form.revokeOld) {
        settings.retiredProviderKeys.clear();
        settings.retiredSecrets.clear();
    }
    store::StoredChannel stored{name, settings};
    const json::array secrets{settings.privateKey, settings.secret, toJson(settings.retiredSecrets)};
    stored.sealedSecrets = crypto::seal(key.value, placeOf(stored), json::serialize(secrets));
    store::saveChannel(deed.db(), stored);
    return newSecret;
}

/// A form that gives every key anew needs none of the old, which mends a channel whose sealing key is lost.
ChannelSettings settingsToChange(const store::StoredChannel& stored, const SealingKey& key, const ChannelForm& form) {
    const bool allNew = form.newSecret || (!form.privateKey.empty() && !form.providerKeys.empty() &&
                                           (stored.settings.type != "wechat" || !form.apiKey.empty()));
    if (!allNew || crypto::tryUnseal(key.value, placeOf(stored), stored.sealedSecrets)) {
        return unsealChannel(stored, key);
    }
    // No seal vouches for these keys, so they do not overlap with the new ones.
    ChannelSettings settings = stored.settings;
    settings.providerKeys.clear();
    settings.retiredProviderKeys.clear();
    return settings;
}

} // namespace

std::optional<std::string> addChannel(posting::Book& book, const Actor& actor, const SealingKey& key,
                                      const ChannelName& name, const ChannelForm& form) {
    return perform(book, actor, Permission::Administer, [&](Deed& deed) {
        requireName(Phrase::of("A channel's name"), name.value);
        if (store::findChannel(deed.db(), name)) {
            throw Failure(Code::AlreadyExists, Phrase::of("There is a channel %1 already.", quote(name.value)));
        }
        ChannelSettings settings{.type = form.type};
        if (form.type == "wechat") {
            settings.url = "https://api.mch.weixin.qq.com";
        } else if (form.type == "alipay") {
            settings.url = "https://openapi.alipay.com/gateway.do";
        } else if (form.type != "generic") {
            refuseForm(Phrase::of("A channel's type is wechat, alipay or generic, not %1.", quote(form.type)));
        }
        // 1012 is "other monetary funds", where Chinese books keep balances at payment providers.
        const auto [clearing, opened] = deed.group.openAccount({.key = clearingAccountOf(name),
                                                                .currency = book.info().currency,
                                                                .type = AccountType::Asset,
                                                                .glCode = "1012",
                                                                .overdraft = unlimitedOverdraft});
        if (clearing.currency != book.info().currency) {
            throw Failure(Code::AlreadyExists,
                          Phrase::of("The account %1 exists in another currency.", quote(clearing.key.name.value)));
        }
        deed.log("channel_added", name.value, {{"type", form.type}});
        return saveForm(deed, key, name, settings, form);
    });
}

std::optional<std::string> changeChannel(posting::Book& book, const Actor& actor, const SealingKey& key,
                                         const ChannelName& name, const ChannelForm& form) {
    return perform(book, actor, Permission::Administer, [&](Deed& deed) {
        const ChannelSettings settings = settingsToChange(store::requireChannel(deed.db(), name), key, form);
        deed.log("channel_changed", name.value, form.revokeOld ? json::object{{"revoke_old", true}} : json::object());
        return saveForm(deed, key, name, settings, form);
    });
}

ChannelSettings unsealChannel(const store::StoredChannel& channel, const SealingKey& key) {
    const json::value secrets = json::parse(crypto::unseal(key.value, placeOf(channel), channel.sealedSecrets));
    ChannelSettings settings = channel.settings;
    settings.privateKey = stringOf(secrets.at(0));
    settings.secret = stringOf(secrets.at(1));
    if (const json::value* retired = secrets.as_array().if_contains(2)) {
        settings.retiredSecrets = retiredKeysFromJson(*retired);
    }
    return settings;
}

} // namespace counterfoil::office
