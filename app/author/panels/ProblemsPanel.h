#pragma once

#include "author/AuthorWorkspace.h"
#include "author/panels/CheckBar.h"
#include "widgets/Panel.h"

#include <QListWidget>

namespace sf {

/// What `check` finds in the world's files, each with its file and line.
class ProblemsPanel : public Panel {
    Q_OBJECT

public:
    explicit ProblemsPanel(AuthorWorkspace& author);

private:
    void refresh() override;
    void list();
    void choose(int row);
    void visit(int row);
    QString summary() const;
    const Finding* chosen() const;
    std::optional<Proposal> fix() const;
    void offerRemedies();

    AuthorWorkspace& m_author;
    QLabel* m_summary = makeCaption("Tally");
    CheckBar* m_bar = new CheckBar(m_author.checker());
    QToolButton* m_fix = makeButton(tr("Fix"), tr("Mend the chosen problem"));
    QToolButton* m_accept = makeButton(
        tr("Accept"), tr("It is meant to be so. Write that down, so that the warning stays quiet"));
    QListWidget* m_list = new QListWidget;
    std::vector<Finding> m_findings;
    int m_revision = -1;
};

} // namespace sf
