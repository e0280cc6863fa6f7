#pragma once

#include <QLayout>

#include <vector>

namespace counterfoil::gui {

/// Sets widgets side by side, and starts another line when the window is too narrow.
class FlowLayout : public QLayout {
public:
    explicit FlowLayout(QWidget* parent = nullptr);
    ~FlowLayout() override;

    void addItem(QLayoutItem* item) override { items_.append(item); }
    int count() const override { return static_cast<int>(items_.size()); }
    QLayoutItem* itemAt(int index) const override { return items_.value(index); }
    QLayoutItem* takeAt(int index) override { return index < count() ? items_.takeAt(index) : nullptr; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override;
    void setGeometry(const QRect& area) override;

private:
    /// Where each item goes, from the top left corner.
    std::vector<QRect> places(int width) const;

    QList<QLayoutItem*> items_;
};

} // namespace counterfoil::gui
