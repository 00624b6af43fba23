#pragma once

#include "widgets/Controls.h"
#include "world/Problem.h"

#include <QPlainTextEdit>

namespace sf {

/// A line of a world file among its neighbours, with a button that opens the file.
class SourceView : public QWidget {
    Q_OBJECT

public:
    SourceView();

    /// With no `text`, it reads the file anew.
    void display(const Source& source, const std::shared_ptr<const std::string>& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool m_scrolled = false; ///< By the user, since the line was displayed.
    Source m_source;
    QLabel* m_title = makeCaption("Source");
    QToolButton* m_open = makeButton(tr("Open"));
    QPlainTextEdit* m_text = new QPlainTextEdit;
};

/// "file:line", without the folder.
QString briefly(const Source& source);

/// Opens a world file with the command in STEADYFRAME_EDITOR, or else as the desktop would.
/// Returns whether something was started.
bool openInEditor(const Source& source);

} // namespace sf
