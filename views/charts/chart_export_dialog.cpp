#include "views/charts/chart_export_dialog.h"

#include "model/files/disk/file_io.h"
#include "views/parts/save_chooser.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPromise>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>
#include <QThreadPool>

namespace soundcheck {
namespace {

constexpr int largestSide = 2400;

QSpinBox* makeSpinBox(const char* name, int least, int most, int value, const QString& suffix)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setSingleStep(most > 100 ? 50 : 1);
    box->setValue(value);
    box->setSuffix(suffix);
    return box;
}

QString fileNameFor(const Chart& chart)
{
    static const QRegularExpression separators("[^\\p{L}\\p{N}]+");
    const QString title = QString::fromStdString(chart.title).section('(', 0, 0).toLower();
    const QString name = title.split(separators, Qt::SkipEmptyParts).join('-').left(60);
    return name.isEmpty() ? "chart" : name;
}

QString tryToWrite(const QString& path, const std::function<QByteArray()>& makeBytes)
{
    try {
        writeFile({path.toStdString()}, makeBytes().toStdString());
        return {};
    } catch (const std::exception& error) {
        return QString::fromUtf8(error.what());
    }
}

} // namespace

ChartExportDialog::ChartExportDialog(Chart chart, const ChartExport& options, QWidget* parent)
    : QDialog(parent),
      m_chart(std::move(chart)),
      m_zoom(options.zoom),
      m_format(new QComboBox),
      m_width(makeSpinBox("chartWidth", 240, largestSide, options.size.width(), " px")),
      m_height(makeSpinBox("chartHeight", 160, largestSide, options.size.height(), " px")),
      m_density(makeSpinBox("chartDensity", 1, 3, options.density, " ×")),
      m_dark(new QCheckBox("&Dark background")),
      m_problem(new QLabel)
{
    setObjectName("chartExportDialog");
    setWindowTitle("Copy or save the chart");
    m_format->setObjectName("chartFormat");
    for (const ChartFormatInfo& format : chartFormats) {
        m_format->addItem(format.name);
    }
    m_format->setCurrentIndex(static_cast<int>(options.format));
    m_dark->setObjectName("chartDark");
    m_dark->setChecked(options.dark);
    m_problem->setObjectName("chartExportProblem");
    m_problem->setTextFormat(Qt::PlainText);
    m_problem->setWordWrap(true);
    m_problem->setProperty("tone", "warning");

    auto* form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->addRow("&Format", m_format);
    form->addRow("&Width", m_width);
    form->addRow("&Height", m_height);
    form->addRow("&Pixel density", m_density);
    form->addRow(QString(), m_dark);
    form->addRow(m_problem);
    form->addRow(makeButtons());
    m_problem->hide();

    connect(m_format, &QComboBox::currentIndexChanged, this, &ChartExportDialog::enableFields);
    connect(&m_saving, &QFutureWatcherBase::finished, this, &ChartExportDialog::showSaved);
    enableFields();
}

ChartExport ChartExportDialog::options() const
{
    return {chartFormats.at(m_format->currentIndex()).format,
            {m_width->value(), m_height->value()},
            m_density->value(),
            m_dark->isChecked(),
            m_zoom};
}

void ChartExportDialog::saveTo(const QString& path)
{
    const auto promise = std::make_shared<QPromise<QString>>();
    promise->start();
    m_saving.setFuture(promise->future());
    setEnabled(false);
    m_problem->setText("Saving…");
    m_problem->show();
    QThreadPool::globalInstance()->start(
        [promise, path, finish = beginChartExport(m_chart, options())] {
            promise->addResult(tryToWrite(path, finish));
            promise->finish();
        });
}

void ChartExportDialog::showSaved()
{
    setEnabled(true);
    m_problem->setText(m_saving.result());
    if (m_problem->text().isEmpty()) {
        accept();
    }
}

void ChartExportDialog::reject()
{
    if (isEnabled()) {
        QDialog::reject();
    }
}

QWidget* ChartExportDialog::makeButtons()
{
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* copy = buttons->addButton("&Copy", QDialogButtonBox::ActionRole);
    QPushButton* save = buttons->addButton("&Save…", QDialogButtonBox::AcceptRole);
    copy->setObjectName("chartCopy");
    save->setObjectName("chartSave");
    connect(copy, &QPushButton::clicked, this, [this] {
        copyChart(m_chart, options());
        accept();
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &ChartExportDialog::askWhereToSave);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    return buttons;
}

void ChartExportDialog::enableFields()
{
    const ChartFormat format = options().format;
    for (QWidget* field : std::initializer_list<QWidget*>{m_width, m_height, m_dark}) {
        field->setEnabled(format != ChartFormat::Csv);
    }
    m_density->setEnabled(format == ChartFormat::Png);
}

void ChartExportDialog::askWhereToSave()
{
    const ChartFormatInfo& format = chartFormats.at(m_format->currentIndex());
    auto* chooser = new SaveChooser(
        this, "Save the chart", {}, QString("%1 (*.%2)").arg(format.name, format.extension),
        fileNameFor(m_chart) + '.' + format.extension, format.extension);
    chooser->askLater([this](const QString& path) { saveTo(path); });
}

} // namespace soundcheck
