#pragma once

#include "gui/widgets/look/labels.h"

namespace counterfoil::gui {

/// A caption, one large figure, and a line about it. The figure grows smaller where it would not fit.
class FigureCard : public QFrame {
public:
    /// `name` is the figure's object name.
    FigureCard(const QString& name, const QString& caption);

    void setCaption(const QString& caption) { caption_->setText(caption); }
    void setFigure(const QString& figure, const QString& remark, Tone tone = Tone::Plain);
    void add(QWidget* more);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitFigure();

    Label* caption_;
    Label* figure_ = new Label("…");
    Label* remark_ = new Label({}, Tone::Muted);
};

} // namespace counterfoil::gui
