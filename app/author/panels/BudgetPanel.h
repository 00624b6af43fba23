#pragma once

#include "author/AuthorWorkspace.h"
#include "author/panels/BudgetMap.h"
#include "author/panels/CheckBar.h"
#include "widgets/Panel.h"

namespace sf {

/// Where the world costs most, and what is responsible.
class BudgetPanel : public Panel {
    Q_OBJECT

public:
    explicit BudgetPanel(AuthorWorkspace& author);

private:
    void refresh() override;
    void visit(const ViewSample* survey);

    AuthorWorkspace& m_author;
    QComboBox* m_metric = new QComboBox;
    CheckBar* m_bar = new CheckBar(m_author.checker());
    BudgetMap* m_map = new BudgetMap(m_author.game(), m_author.checker());
    QLabel* m_caption = makeCaption("Hot spot");
    Table* m_contributors;
    std::optional<ViewSample> m_chosen;
};

} // namespace sf
