#pragma once

#include "core/values/filter.h"

#include <QWidget>

namespace counterfoil::gui {

/// What the window shows under a heading or tab. Its focus proxy is where the keyboard starts.
class Page : public QWidget {
public:
    /// Shows what the filter asks for.
    virtual void open(const Parameters& filter) = 0;
    /// Asks the server again, and keeps the user's place.
    virtual void refresh() = 0;
    /// What `open` would need to bring the user back here.
    virtual Parameters filter() const { return {}; }
};

} // namespace counterfoil::gui
