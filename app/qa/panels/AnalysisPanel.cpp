#include "qa/panels/AnalysisPanel.h"

#include "qa/panels/PlotView.h"
#include "widgets/Actions.h"

#include <QScrollBar>

namespace sf {

AnalysisPanel::AnalysisPanel(QaWorkspace& qa) : Panel(370ms), m_qa(qa)
{
    m_browser->setAccessibleName(tr("Analysis"));
    m_browser->setFrameShape(QFrame::NoFrame);
    m_browser->setOpenLinks(false);
    m_browser->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    m_browser->viewport()->setBackgroundRole(QPalette::Window);
    m_browser->setPlaceholderText(
        tr("Analyse works on the range that is selected in the graphs, or on all of them."));
    m_save->setEnabled(false);
    QToolButton* analyse = makeButton(tr("Analyse"), tr("The selection, or everything (F9)"));
    connect(analyse, &QToolButton::clicked, &qa, &QaWorkspace::analyse);
    connect(m_save, &QToolButton::clicked, this, [this] {
        askForFile(*this, tr("Save as HTML"), m_qa.captures().capturesFolder(),
                   {tr("Web page (*.html)")}, true, std::bind_front(&QaWorkspace::savePage, &m_qa));
    });
    connect(&qa, &QaWorkspace::pageChanged, this, [this] {
        m_save->setEnabled(true);
        m_browser->verticalScrollBar()->setValue(0);
        m_setForWidth = 0;
    });

    setColumn({makeRow({analyse, m_save, kSpacer}), {m_browser, 1}});
}

void AnalysisPanel::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        m_setForWidth = 0;
}

void AnalysisPanel::refresh()
{
    const int width = m_browser->viewport()->width();
    if (m_qa.page() && std::exchange(m_setForWidth, width) != width)
        setPage();
}

void AnalysisPanel::setPage()
{
    constexpr int kNarrowestPlot = 230;
    constexpr int kGap = 6;
    const int width = std::max(m_setForWidth - 16, 160);
    const int narrow = width / std::max(width / kNarrowestPlot, 1) - kGap;
    QList<QImage> pictures;
    const std::string html = htmlBodyOf(*m_qa.page(), [&](const Plot& plot) {
        const QSize size = plot.wide ? QSize(width, plot.map ? 300 : 170) : QSize(narrow, 160);
        pictures << pictureOf(plot, size, devicePixelRatio());
        return formatted(R"(<img src="plot:{}" width="{}" height="{}">)", pictures.size() - 1,
                         size.width(), size.height());
    });
    const int scrolled = m_browser->verticalScrollBar()->value();
    QTextDocument& document = *m_browser->document();
    document.clear();
    for (int index = 0; index < pictures.size(); ++index)
        document.addResource(QTextDocument::ImageResource, QString("plot:%1").arg(index),
                             pictures[index]);
    document.setDefaultStyleSheet(stringOf(styleSheetFor(theme())));
    document.setHtml(stringOf(html));
    m_browser->verticalScrollBar()->setValue(scrolled);
}

} // namespace sf
