#include "display/survey.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "base/name_lookup.h"
#include "display/backend.h"

struct findings {
    struct survey survey;
    const char *chosen_connector;
    bool has_chosen_connector;
    char connector_names[256];
};

static void note_connector(void *context, const char *name, bool has_monitor)
{
    struct findings *findings = context;

    name_list_append(findings->connector_names, sizeof findings->connector_names, name);
    if (findings->chosen_connector[0] && strcasecmp(findings->chosen_connector, name) != 0) {
        findings->survey.has_other_monitor |= has_monitor;
    } else {
        findings->has_chosen_connector = true;
        findings->survey.has_monitor |= has_monitor;
    }
}

static void survey_source(const struct display_source *source, struct findings *findings)
{
    glob_t nodes = {0};

    if (source->backend)
        glob(source->nodes, 0, NULL, &nodes);
    for (size_t i = 0; i < nodes.gl_pathc; i++)
        source->backend->list_connectors(source, nodes.gl_pathv[i], note_connector, findings);
    globfree(&nodes);
}

struct survey survey_monitors(const struct display_setup *setup)
{
    struct findings findings = {.chosen_connector = setup->connector};
    struct survey *survey = &findings.survey;

    survey_source(&setup->source, &findings);
    survey_source(&setup->fallback, &findings);
    survey->lacks_connector = findings.connector_names[0] && !findings.has_chosen_connector;
    if (survey->lacks_connector)
        snprintf(survey->problem, sizeof survey->problem, NO_SUCH_CONNECTOR, setup->connector,
                 findings.connector_names);
    else if (!survey->has_monitor)
        snprintf(survey->problem, sizeof survey->problem, "%s",
                 findings.has_chosen_connector ? "no monitor is connected"
                                               : "there is no graphics card, and so no monitor");
    return *survey;
}
