// Markdown tables.
#pragma once

#include <cmath>
#include <iomanip>
#include <sstream>
#include <vector>

namespace sinew::bench {

using Row = std::vector<std::string>;

/// A dash for what could not be measured, which is NaN.
inline std::string fixed(double value, int decimals = 2, std::string_view unit = "") {
    if (std::isnan(value)) return "-";
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << value << unit;
    return text.str();
}

inline void printRow(std::ostream& out, const Row& cells) {
    for (const std::string& cell : cells) out << "| " << cell << ' ';
    out << "|\n" << std::flush;
}

/// The first column is for names, and the rest for numbers.
inline void printHeading(std::ostream& out, const Row& titles) {
    printRow(out, titles);
    Row rule{"---"};
    rule.resize(titles.size(), "---:");
    printRow(out, rule);
}

}  // namespace sinew::bench
