#include "core/model/retired_keys.h"

namespace counterfoil {

void retire(std::vector<RetiredKey>& retired, RetiredKey key) {
    retired.push_back(std::move(key));
    std::erase_if(retired, [](const RetiredKey& each) { return each.until <= now(); });
    if (retired.size() > mostRetiredKeys) {
        retired.erase(retired.begin());
    }
}

std::vector<std::string> secretsInForce(const std::string& present, const std::vector<RetiredKey>& retired) {
    std::vector<std::string> secrets{present};
    for (const RetiredKey& key : retired) {
        if (key.until > now()) {
            secrets.push_back(key.text);
        }
    }
    return secrets;
}

json::array toJson(const std::vector<RetiredKey>& retired) {
    json::array keys;
    for (const auto& [id, text, until] : retired) {
        keys.push_back(json::object{{"id", id}, {"text", text}, {"until", formatInstant(until)}});
    }
    return keys;
}

std::vector<RetiredKey> retiredKeysFromJson(const json::value& value) {
    std::vector<RetiredKey> retired;
    for (const json::value& key : value.as_array()) {
        retired.push_back(
            {stringOf(key.at("id")), stringOf(key.at("text")), parseInstant(stringOf(key.at("until"))).value()});
    }
    return retired;
}

} // namespace counterfoil
