#pragma once

#include <QWidget>

#include <cstdint>
#include <vector>

namespace counterfoil::gui {

/// One bar for each day. The pointer or the arrow keys pick a bar, and a click or Enter opens it.
class BarChart : public QWidget {
    Q_OBJECT

public:
    struct Bar {
        QString label;
        std::int64_t units = 0;
        /// Shown above the chart while the bar is picked.
        QString caption;
    };

    BarChart();
    /// The axis shows units as whole numbers of 10^decimals.
    void setBars(std::vector<Bar> bars, int decimals);

signals:
    void opened(int bar);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QString axisLabel(int line) const;
    QRectF plot() const;
    void pick(int bar);

    std::vector<Bar> bars_;
    /// Units from one grid line to the next.
    std::int64_t step_ = 1;
    int gridLines_ = 1;
    std::int64_t unitsPerWhole_ = 1;
    int picked_ = 0;
};

} // namespace counterfoil::gui
