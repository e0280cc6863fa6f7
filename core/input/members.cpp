#include "core/input/members.h"

#include "core/values/message.h"

#include <algorithm>

namespace counterfoil::input {

bool isBlank(const json::value& value) {
    switch (value.kind()) {
    case json::kind::string:
        return value.get_string().empty();
    case json::kind::int64:
        return value.get_int64() == 0;
    case json::kind::array:
        return value.get_array().empty();
    default:
        return value.is_null();
    }
}

bool Field::boolean() const {
    if (!value_->is_bool()) {
        reject(Message::of("must be true or false"));
    }
    return value_->get_bool();
}

std::int64_t Field::integer(std::int64_t least, std::int64_t most) const {
    const std::int64_t* number = value_->if_int64();
    if (number == nullptr || *number < least || *number > most) {
        reject(Message::of("must be an integer from %1 to %2", least, most));
    }
    return *number;
}

std::string Field::text(std::size_t mostBytes) const {
    if (!value_->is_string() || value_->get_string().size() > mostBytes) {
        reject(Message::of("must be a string of at most %1 bytes", mostBytes));
    }
    return stringOf(*value_);
}

Currency Field::currency() const {
    const auto currency = value_->is_string() ? Currency::parse(value_->get_string()) : std::nullopt;
    if (!currency) {
        reject(Message::of("must be an ISO 4217 currency code such as CNY"));
    }
    return *currency;
}

Date Field::date() const {
    const auto date = value_->is_string() ? parseDate(value_->get_string()) : std::nullopt;
    if (!date) {
        reject(Message::of("must be a date such as 2027-01-31"));
    }
    return *date;
}

Members Field::object() const {
    return Members(*value_, pointer_);
}

std::vector<Field> Field::array(std::size_t least, std::size_t most) const {
    const json::array* array = value_->if_array();
    if (array == nullptr || array->size() < least || array->size() > most) {
        reject(Message::of("must be an array of %1 to %2 elements", least, most));
    }
    std::vector<Field> elements;
    elements.reserve(array->size());
    for (const json::value& element : *array) {
        elements.emplace_back(element, pointerTo(pointer_, elements.size()));
    }
    return elements;
}

std::string Field::checkedName() const {
    if (!value_->is_string() || !isName(value_->get_string())) {
        reject(Message::of("must be a string of %1", nameRule));
    }
    return stringOf(*value_);
}

Members::Members(const json::value& value, std::string pointer)
    : object_(value.if_object()), pointer_(std::move(pointer)) {
    if (object_ == nullptr) {
        reject(pointer_, Message::of("must be an object"));
    }
    read_.reserve(object_->size());
}

Field Members::required(std::string_view name) {
    std::optional<Field> field = optional(name);
    if (!field) {
        reject(pointerTo(pointer_, name), Message::of("is missing"));
    }
    return std::move(*field);
}

std::optional<Field> Members::optional(std::string_view name) {
    const json::value* value = object_->if_contains(name);
    if (value == nullptr) {
        return std::nullopt;
    }
    read_.push_back(value);
    if (value->is_null()) {
        return std::nullopt;
    }
    return Field(*value, pointerTo(pointer_, name));
}

std::optional<Field> Members::unlessBlank(std::string_view name) {
    std::optional<Field> field = optional(name);
    return field && isBlank(field->value()) ? std::nullopt : field;
}

void Members::finish() const {
    for (const auto& member : *object_) {
        if (std::ranges::find(read_, &member.value()) == read_.end()) {
            reject(pointerTo(pointer_, member.key()), Message::of("is unknown"));
        }
    }
}

} // namespace counterfoil::input
