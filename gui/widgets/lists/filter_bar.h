#pragma once

#include "gui/widgets/forms/inputs.h"

#include <QTimer>

namespace counterfoil::gui {

/// One input of a list's filter. The functions in `by` make them.
struct Criterion {
    /// `basis` gives what is typed for the criterion `basedOn`: whose accounts or items to suggest, or an amount's
    /// currency.
    using MakeInput = std::function<Input*(Desk&, const std::function<std::string()>& basis)>;

    Criterion(std::string parameter, const QString& title, MakeInput make, int width = 12);

    /// A parameter of Filter.
    std::string name;
    QString caption;
    MakeInput makeInput;
    /// How wide a line to type in is.
    int letters;
    std::string basedOn = "merchant";
};

/// An empty caption stands for the parameter's usual one.
namespace by {
Criterion search(const QString& caption);
Criterion from();
Criterion to();
Criterion paidFrom();
Criterion paidTo();
/// Both are in the criterion `currency`, or else in the book's.
Criterion minAmount();
Criterion maxAmount();
Criterion currency();
Criterion merchant();
Criterion account();
Criterion sku();
Criterion channel();
/// A code or number, such as `order_no`.
Criterion name(std::string parameter, const QString& caption = {});
/// `sense` is that of the column which holds the words.
Criterion choice(std::string parameter, std::vector<std::string> words, const QString& caption = {},
                 std::string sense = {});
} // namespace by

/// A list's criteria. One that came with a link and has no input here is shown as a chip, which a press removes.
class FilterBar : public QWidget {
    Q_OBJECT

public:
    FilterBar(Desk& desk, const std::vector<Criterion>& criteria);

    /// Throws BadInput.
    Parameters filter() const;
    void setFilter(Parameters filter);

signals:
    void changed();
    /// Enter was pressed.
    void confirmed();

private:
    std::vector<std::pair<std::string, Input*>> inputs_;
    Parameters chips_;
    QTimer pause_;
};

} // namespace counterfoil::gui
