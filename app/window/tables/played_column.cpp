#include "app/window/tables/played_column.h"

#include <QWidget>

namespace soundcheck {

PlayedColumn::PlayedColumn(Session& session, ColumnRecipe recipe, QWidget* window)
    : ColumnSource(window),
      m_document(session.document),
      m_recipe(std::move(recipe)),
      m_column{m_recipe.title, m_recipe.unit},
      m_job(session.board, QString::fromStdString(m_recipe.title))
{
    const auto halt = [this](const QString& reason) {
        m_column.isMeasuring = false;
        m_column.problem = reason.toStdString();
        emit changed();
    };
    connect(&m_job, &Job::failed, this, halt);
    connect(&m_job, &Job::stopped, this, [halt] { halt({}); });
    followGame(m_document, this, [this](const Game&) {
        m_job.cancel();
        m_measuredOn.reset();
        m_column = {m_recipe.title, m_recipe.unit};
    });
}

KnobValues PlayedColumn::knobsOf(const Preset& preset) const
{
    return overlaid(preset.knobs, m_document.setup().scenario.overrides);
}

std::optional<MeasuredColumn> PlayedColumn::column(const EntryTable& table,
                                                   const Preset& preset) const
{
    if (!m_recipe.suits(m_document.game(), table)) {
        return std::nullopt;
    }
    MeasuredColumn shown = m_column;
    shown.isStale = m_measuredOn &&
                    table.registry->effectOfChange(*m_measuredOn, knobsOf(preset)) >= Effect::Rerun;
    return shown;
}

void PlayedColumn::measure(const EntryTable& table, const Preset& preset)
{
    const Game* game = &m_document.game();
    if (!m_recipe.suits(*game, table)) {
        return;
    }
    const KnobValues knobs = knobsOf(preset);
    m_job.start([play = m_recipe.measure, game,
                 knobs](const JobLink& link) { return play(link.lab, *game, knobs); },
                [this, knobs](ColumnRecipe::Values values) {
                    m_column = {m_recipe.title, m_recipe.unit, std::move(values)};
                    m_measuredOn = knobs;
                    emit changed();
                });
    m_column.isMeasuring = true;
    m_column.problem.clear();
    emit changed();
}

} // namespace soundcheck
