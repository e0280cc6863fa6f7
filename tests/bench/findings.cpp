#include "tests/bench/findings.h"

#include <QLocale>

#include <algorithm>
#include <cmath>
#include <sstream>

namespace counterfoil::bench {

void Sheet::print(std::ostream& out) const {
    if (rows.empty()) {
        return;
    }
    const auto printRow = [&](const std::vector<std::string>& cells) {
        for (const std::string& cell : cells) {
            out << "| " << cell << ' ';
        }
        out << "|\n";
    };
    out << '\n';
    printRow(header);
    printRow({header.size(), "---"});
    std::ranges::for_each(rows, printRow);
}

void Findings::addCpu(const std::string& name, const Tally& tally) {
    const auto each = [&](Seconds time) { return figure(time.count() * 1e6 / static_cast<double>(tally.vouchers), 1); };
    cpu.rows.push_back({name, each(tally.databaseCpu), tally.serverCpu.count() > 0 ? each(tally.serverCpu) : "",
                        each(tally.clientCpu), each(tally.databaseCpu + tally.serverCpu + tally.clientCpu)});
}

void Findings::addAtTwoSizes(int count, const std::function<Timings(int count)>& measure) {
    const Timings small = measure(std::max(1, count / 10));
    const Timings large = measure(count);
    for (std::size_t at = 0; at < small.size(); ++at) {
        growth.rows.push_back({small[at].first, figure(count), inMilliseconds(small[at].second),
                               inMilliseconds(large[at].second), figure(large[at].second / small[at].second, 1) + "x"});
    }
}

void Findings::print(std::ostream& out) const {
    for (const Sheet* sheet : {&rates, &shapes, &strain, &large, &desk, &growth, &cpu}) {
        sheet->print(out);
    }
}

std::string figure(double number, int decimals) {
    return QLocale(QLocale::English).toString(number, 'f', decimals).toStdString();
}

std::string inMegabytes(std::int64_t bytes) {
    return figure(static_cast<double>(bytes) / 1e6) + " MB";
}

std::string inMilliseconds(Seconds time) {
    return figure(time.count() * 1000, time.count() < 0.01 ? 2 : 0) + " ms";
}

std::string latencyChart(const std::vector<LatencyPoint>& points) {
    constexpr int left = 70;
    constexpr int right = 620;
    constexpr int top = 30;
    constexpr int bottom = 290;
    // Latency is on a logarithmic scale of whole decades, since it soars as the load nears the top rate.
    const auto decadeOf = [](Seconds time) { return std::log10(time.count() * 1000); };
    const double lowest = std::floor(decadeOf(std::ranges::min(points, {}, &LatencyPoint::median).median));
    const double highest = std::floor(decadeOf(std::ranges::max(points, {}, &LatencyPoint::p99).p99)) + 1;
    const double widest = points.back().perSecond * 1.1;
    const auto x = [&](double perSecond) { return std::lround(left + (right - left) * perSecond / widest); };
    const auto y = [&](double decade) {
        return std::lround(bottom - (bottom - top) * (decade - lowest) / (highest - lowest));
    };

    std::ostringstream svg;
    const auto label = [&](long atX, long atY, const char* anchor, const std::string& text) {
        svg << "<text x='" << atX << "' y='" << atY << "' text-anchor='" << anchor << "'>" << text << "</text>\n";
    };
    svg << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 640 340' font-family='sans-serif' font-size='12'>\n"
           "<title>Latency against load</title>\n<rect width='640' height='340' fill='white'/>\n";
    for (long decade = std::lround(lowest); decade <= std::lround(highest); ++decade) {
        const long height = y(static_cast<double>(decade));
        svg << "<path d='M" << left << ' ' << height << 'H' << right << "' stroke='#ddd'/>\n";
        label(left - 8, height + 4, "end", QString::number(std::pow(10, decade)).toStdString() + " ms");
    }
    for (const LatencyPoint& point : points) {
        label(x(point.perSecond), bottom + 18, "middle", figure(point.perSecond));
    }
    label((left + right) / 2, bottom + 40, "middle", "Vouchers a second, sent on a fixed schedule");

    const auto plot = [&](Seconds LatencyPoint::* latency, const char* name, const char* colour) {
        svg << "<polyline fill='none' stroke-width='2' stroke='" << colour << "' points='";
        for (const LatencyPoint& point : points) {
            svg << x(point.perSecond) << ',' << y(decadeOf(point.*latency)) << ' ';
        }
        svg << "'/>\n";
        label(x(points.back().perSecond) + 6, y(decadeOf(points.back().*latency)) + 4, "start", name);
    };
    plot(&LatencyPoint::median, "median", "#1f6fb2");
    plot(&LatencyPoint::p99, "p99", "#c2571a");
    svg << "</svg>\n";
    return svg.str();
}

} // namespace counterfoil::bench
