#pragma once

#include "core/model/voucher_summary.h"

/// The parts that several answers of the staff API share.
namespace counterfoil::api {

/// An account, whose it is, and its debit and credit, one of which is 0.
json::object showLine(const Line& line);

/// Adds a manual voucher's `attachments`, and the summaries of its lines to those shown under `linesName`.
void addPapers(json::object& shown, std::string_view linesName, const json::object& request);

/// An array of what show(element) gives.
template <class Range, class Show>
json::array arrayOf(const Range& elements, Show show) {
    json::array shown;
    for (const auto& element : elements) {
        shown.emplace_back(show(element));
    }
    return shown;
}

} // namespace counterfoil::api
