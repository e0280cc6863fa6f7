#include "core/rules/engine/request.h"

#include "core/rules/engine/content.h"
#include "core/rules/engine/kinds.h"
#include "core/values/message.h"
#include "core/values/problem.h"

namespace counterfoil::rules {

Request parseRequest(MerchantId merchant, std::string raw, Origin origin) {
    if (raw.size() > maxRequestBytes) {
        throw Failure(Code::TooLarge, Message::of("A voucher may have at most %1 bytes.", maxRequestBytes));
    }
    const json::value document = origin == Origin::Merchant ? contentOf(raw) : input::parseStrict(raw);
    Source source{input::Members(document), merchant, origin};

    Request request{.key = {merchant, source.orderNo(source.members.required("order_no"))}, .raw = std::move(raw)};
    const Kind kind = findKind(source.members.required("kind"), origin);
    request.origin = origin;
    request.kind = kind.name;
    request.rule = kind.parse(source);
    if (const auto date = source.members.optional("date")) {
        request.date = date->date();
    }
    if (const auto memo = source.members.optional("memo")) {
        request.memo = memo->text(maxMemoBytes);
    }
    if (const auto metadata = source.members.optional("metadata"); metadata && !metadata->value().is_object()) {
        metadata->reject(Message::of("must be an object"));
    }
    source.members.finish();
    return request;
}

Request platformRequest(const VoucherKey& key, std::string_view kind, const json::object& members) {
    json::object request{{"order_no", key.name.value}, {"kind", kind}};
    request.insert(members.begin(), members.end());
    return parseRequest(key.merchant, json::serialize(request), Origin::Platform);
}

Request platformRequest(const VoucherKey& key, std::string_view kind, json::object members, const Message& memo) {
    members["memo"] = memo.english();
    Request request = platformRequest(key, kind, members);
    request.wordedMemo = memo;
    return request;
}

} // namespace counterfoil::rules
