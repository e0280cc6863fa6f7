#pragma once

#include <QPlainTextEdit>

#include <string>
#include <vector>

namespace counterfoil::gui {

/// A merchant's request, to read and copy.
class RequestView : public QPlainTextEdit {
public:
    RequestView();

    /// Byte for byte.
    void showRaw(const std::string& request);
    /// A member to a line in the order of their names, so that two requests line up, with the parts that the JSON
    /// Pointers name marked. Numbers are spelt as they came. What is not JSON is shown raw.
    void showMarked(const std::string& request, const std::vector<std::string>& pointers);
};

/// The values of a request's `metadata` on one line, cut short if they are long. Empty if it has none.
QString metadataIn(const std::string& request);

} // namespace counterfoil::gui
