#pragma once

#include "core/values/names.h"
#include "gui/widgets/forms/inputs.h"

class QStandardItemModel;

namespace counterfoil::gui {

/// A line that holds a code, and shows the name beside it. The server finds what is typed, and Alt+Down lists the
/// choices. A name or general-ledger code that can mean only one of them becomes its code when the cursor leaves.
class Picker : public LineInput {
public:
    /// Whose accounts to offer: the empty code is the platform, and no code is anyone.
    using Owner = std::function<std::optional<std::string>()>;

protected:
    Picker(Desk& desk, Nameable::Kind kind, Owner owner);

    void paintEvent(QPaintEvent* event) override;

private:
    struct Question {
        std::optional<std::string> owner;
        QString text;

        friend bool operator==(const Question&, const Question&) = default;
    };

    enum class Listing { IfTyping, Always };

    Question question() const;
    void ask(Listing listing);
    void take(const QJsonArray& choices, Listing listing);
    void settleOnOnlyChoice();

    Desk& desk_;
    Nameable::Kind kind_;
    Owner owner_;
    QStandardItemModel* choices_;
    Question asked_;
    Pending pending_;
};

class MerchantInput : public Picker {
public:
    explicit MerchantInput(Desk& desk) : Picker(desk, Nameable::Kind::Merchant, {}) {}
};

class AccountInput : public Picker {
public:
    /// With no owner, it offers the platform's accounts.
    explicit AccountInput(
        Desk& desk, Owner owner = [] { return std::string(); })
        : Picker(desk, Nameable::Kind::Account, std::move(owner)) {}
};

} // namespace counterfoil::gui
