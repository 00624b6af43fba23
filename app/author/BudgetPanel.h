#pragma once

#include "author/Studio.h"
#include "widgets/Panel.h"

class QComboBox;
class QLabel;

namespace sf {

class BudgetMap;
class CheckBar;
class Table;

/// Where the world costs most, and what is responsible.
class BudgetPanel : public Panel {
    Q_OBJECT

public:
    explicit BudgetPanel(Studio& studio);

protected:
    void refresh() override;

private:
    void visit(const Survey* survey);

    Studio& m_studio;
    QComboBox* m_metric;
    CheckBar* m_bar;
    BudgetMap* m_map;
    QLabel* m_caption;
    Table* m_culprits;
    std::optional<Survey> m_chosen;
};

} // namespace sf
