#pragma once

#include "core/model/histogram.h"
#include "core/values/money.h"

#include <string>
#include <string_view>

namespace counterfoil::monitor {

/// A page in Prometheus's text format. Names and labels are the program's own words, and are not escaped.
class Exposition {
public:
    static constexpr const char* contentType = "text/plain; version=0.0.4; charset=utf-8";

    /// Begins a family; the samples that follow belong to it. Their values are whole numbers of 10^-decimals.
    void family(std::string_view name, std::string_view type, std::string_view help, int decimals = 0);
    void sample(std::int64_t value) { line("", std::string(), formatDecimal(value, decimals_)); }
    void sample(std::string_view label, std::string_view word, std::int64_t value) {
        line("", labelled(label, word), formatDecimal(value, decimals_));
    }

    template <std::int64_t... bounds>
    void samples(const Histogram<bounds...>& histogram) {
        std::int64_t count = 0;
        for (std::size_t at = 0; at < histogram.buckets.size(); ++at) {
            count += histogram.buckets[at].total();
            const std::string bound =
                at < histogram.bounds.size() ? formatDecimal(histogram.bounds[at], decimals_) : "+Inf";
            line("_bucket", labelled("le", bound), std::to_string(count));
        }
        line("_sum", std::string(), formatDecimal(histogram.sum.total(), decimals_));
        line("_count", std::string(), std::to_string(count));
    }

    const std::string& text() const { return text_; }

private:
    static std::string labelled(std::string_view label, std::string_view word);
    void line(std::string_view suffix, const std::string& labels, const std::string& value);

    std::string text_;
    std::string name_;
    int decimals_ = 0;
};

} // namespace counterfoil::monitor
