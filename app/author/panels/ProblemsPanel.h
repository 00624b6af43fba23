#pragma once

#include "author/AuthorWorkspace.h"
#include "widgets/Panel.h"

class QLabel;
class QListWidget;

namespace sf {

class CheckBar;

/// What `check` finds in the world's files, each with its file and line.
class ProblemsPanel : public Panel {
    Q_OBJECT

public:
    explicit ProblemsPanel(AuthorWorkspace& author);

protected:
    void refresh() override;

private:
    void list();
    void choose(int row);
    void visit(int row);
    QString summary() const;

    AuthorWorkspace& m_author;
    QLabel* m_summary;
    CheckBar* m_bar;
    QListWidget* m_list;
    std::vector<Finding> m_findings;
    int m_revision = -1;
};

} // namespace sf
