#pragma once

#include "core/audit/replay.h"
#include "core/model/merchant.h"
#include "core/store/ledger/accounts.h"

#include <functional>

namespace counterfoil::audit {

/// Holds fees, overdrafts, freezes, roles and disabled users against the setting vouchers that last changed them.
class SettingsCheck {
public:
    /// Told of the voucher that a row contradicts, or of none if no voucher set it.
    using Complain = std::function<void(std::optional<Seq>, const Message& what)>;

    explicit SettingsCheck(Complain complain) : complain_(std::move(complain)) {}

    void add(const Voucher& voucher);
    void compare(const store::ListedAccount& listed);
    /// Compares the merchants and users. Call it after the last account.
    void finish(store::Connection& db);

private:
    void compareSettlement(store::Connection& db, const std::vector<Merchant>& merchants);
    void compareTerms(const Merchant& merchant);
    struct Recorded {
        json::value value;
        Seq voucher;
    };

    /// `usual` is what the row holds until a voucher changes it.
    void compare(const std::string& setting, const std::string& subject, const json::value& stored,
                 const json::value& usual);

    Complain complain_;
    /// By setting and subject. Each is taken out when its row is seen.
    std::map<std::pair<std::string, std::string>, Recorded> recorded_;
};

} // namespace counterfoil::audit
