#pragma once

#include "author/AuthorWorkspace.h"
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
    explicit BudgetPanel(AuthorWorkspace& author);

protected:
    void refresh() override;

private:
    void visit(const ViewSample* survey);

    AuthorWorkspace& m_author;
    QComboBox* m_metric;
    CheckBar* m_bar;
    BudgetMap* m_map;
    QLabel* m_caption;
    Table* m_contributors;
    std::optional<ViewSample> m_chosen;
};

} // namespace sf
