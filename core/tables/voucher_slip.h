#pragma once

#include "core/values/table.h"

#include <filesystem>

namespace counterfoil::tables {

/// A voucher as a Chinese bookkeeper files it: the 记账凭证.
struct VoucherSlip {
    struct Line {
        std::string account;
        /// Positive for a debit, negative for a credit.
        Money debit;
    };

    std::string number;
    Date date;
    /// Whose voucher it is, and their number for it.
    std::string source;
    std::string summary;
    Currency currency;
    std::vector<Line> lines;
    std::string preparedBy;
    std::string approvedBy;
    std::string provenance;
};

/// Writes a PDF, which needs a QGuiApplication.
void printSlip(const VoucherSlip& slip, const std::filesystem::path& file);

/// 1680.32 is 壹仟陆佰捌拾元零叁角贰分, as the People's Bank of China's rules for filling in vouchers have it.
std::string chineseCapitals(const Amount& amount);

} // namespace counterfoil::tables
