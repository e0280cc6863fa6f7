#pragma once

#include <QTextBrowser>

#include <vector>

namespace counterfoil::gui {

/// Shows one page of the manual, follows its links, and remembers the way back.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    ManualView();

    const QUrl& page() const { return page_; }
    /// A page, or one of its headings.
    void visit(const QUrl& address);
    bool canGoBack() const { return !trail_.empty(); }
    void goBack();
    /// Selects their next place, and shows it with the lines around it.
    bool findOnPage(const QString& words);

signals:
    void moved();

protected:
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Stop {
        QUrl page;
        int scrolled = 0;

        bool operator==(const Stop&) const = default;
    };

    Stop here() const;
    void turnTo(const Stop& stop);
    void fitPictures();

    QUrl page_;
    std::vector<Stop> trail_;
};

} // namespace counterfoil::gui
