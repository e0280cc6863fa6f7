#pragma once

#include "core/model/bank_sheet.h"
#include "core/values/money.h"
#include "core/values/time.h"

// The files from which a bank pays. Their bytes depend on nothing but what they are given.
namespace counterfoil::tables {

/// A holder of an account, whose number is in the clear.
struct BankParty {
    std::string name;
    std::string number;
    std::string bank;
};

struct CreditTransfer {
    std::string reference;
    BankParty payee;
    Money amount;
    /// Fit for a bank, as bankTextOf makes it.
    std::string memo;
    std::string merchant;
};

struct PaymentOrder {
    std::string reference;
    Instant madeAt;
    Date date;
    Currency currency;
    BankParty payer;
    std::vector<CreditTransfer> transfers;
};

/// ISO 20022 pain.001.001.03
std::string pain001Of(const PaymentOrder& order);
/// A row of headings, and a row for each transfer.
std::string sheetOf(const PaymentOrder& order, const BankSheet& sheet);

} // namespace counterfoil::tables
