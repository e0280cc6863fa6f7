#pragma once

#include "core/input/strict_json.h"
#include "core/values/ids.h"
#include "core/values/money.h"
#include "core/values/time.h"

#include <optional>
#include <string>
#include <vector>

namespace counterfoil::input {

class Members;

/// Whether it is `null`, "", 0 or [].
bool isBlank(const json::value& value);

/// One value of a request. Each reader throws the Failure `invalid_request`, naming the member, if it does not fit.
class Field {
public:
    Field(const json::value& value, std::string pointer) : value_(&value), pointer_(std::move(pointer)) {}

    bool boolean() const;
    std::int64_t integer(std::int64_t least, std::int64_t most) const;
    Money amount() const { return Money(integer(1, maxExact)); }
    Quantity quantity() const { return integer(1, maxExact); }
    std::string text(std::size_t mostBytes) const;
    Currency currency() const;
    Date date() const;
    Members object() const;
    std::vector<Field> array(std::size_t least, std::size_t most) const;

    /// Text that passes isName, as an OrderNo, Sku and so on.
    template <class Name = std::string>
    Name name() const {
        return Name(checkedName());
    }

    const json::value& value() const { return *value_; }
    [[noreturn]] void reject(const Message& why) const { input::reject(pointer_, why); }

private:
    std::string checkedName() const;

    const json::value* value_;
    std::string pointer_;
};

/// Reads an object's members by name. Call finish() last, so that a misspelt member is refused and not ignored.
class Members {
public:
    /// `value` must outlive this reader.
    explicit Members(const json::value& value, std::string pointer = {});

    Field required(std::string_view name);
    /// A `null` counts as left out.
    std::optional<Field> optional(std::string_view name);
    /// For a member that cannot mean "", 0 or [], which is what Go writes for one that was not set.
    std::optional<Field> unlessBlank(std::string_view name);
    void finish() const;

private:
    const json::object* object_;
    std::string pointer_;
    std::vector<const json::value*> read_;
};

} // namespace counterfoil::input
