#pragma once

#include "core/values/money.h"

namespace counterfoil::papers {

/// 1680.32 is 壹仟陆佰捌拾元零叁角贰分, as the People's Bank of China's rules for filling in vouchers have it.
std::string chineseCapitals(const Amount& amount);

} // namespace counterfoil::papers
