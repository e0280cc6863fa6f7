#pragma once

#include "tests/bench/meter.h"

#include <functional>
#include <ostream>
#include <string>
#include <vector>

namespace counterfoil::bench {

/// A Markdown table.
struct Sheet {
    std::vector<std::string> header;
    std::vector<std::vector<std::string>> rows;

    /// Prints nothing without rows.
    void print(std::ostream& out) const;
};

using Timings = std::vector<std::pair<std::string, Seconds>>;

struct LatencyPoint {
    double perSecond = 0;
    Seconds median{};
    Seconds p99{};
};

/// The tables of docs/performance.md, as far as the chosen scenarios fill them.
struct Findings {
    Sheet rates{{"Vouchers a second", "Counterfoil", "The recipe (connections)", "Multiple", "Target"}};
    Sheet shapes{{"Requests a second", "Measured", "Against", "Ratio"}};
    Sheet strain{{"Under strain", "Measured", "Target"}};
    Sheet large{{"On the large book", "Measured", "Target"}};
    Sheet desk{{"The desk's first pages", "Slowest", "Target", "Which"}};
    Sheet growth{{"Time for", "How many", "A tenth of them", "All", "Growth"}};
    Sheet cpu{{"Microseconds of CPU for a voucher", "Database", "`counterfoil`", "Client", "All"}};
    std::vector<LatencyPoint> latencies;

    void addCpu(const std::string& name, const Tally& tally);
    /// `measure` makes a new book each time, and gives the same titles for every count.
    void addAtTwoSizes(int count, const std::function<Timings(int count)>& measure);
    void print(std::ostream& out) const;
};

/// 12,345.6
std::string figure(double number, int decimals = 0);
/// 1.23 ms
std::string inMilliseconds(Seconds time);
std::string inMegabytes(std::int64_t bytes);

/// Latency against load, as SVG.
std::string latencyChart(const std::vector<LatencyPoint>& points);

} // namespace counterfoil::bench
