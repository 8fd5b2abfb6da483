/* All of libgeevo. See libgeevo(3). */
#ifndef GEEVO_GEEVO_H
#define GEEVO_GEEVO_H

#include <geevo/balance.h>
#include <geevo/base.h>
#include <geevo/call.h>
#include <geevo/changes.h>
#include <geevo/check.h>
#include <geevo/convert.h>
#include <geevo/economy.h>
#include <geevo/exploits.h>
#include <geevo/files.h>
#include <geevo/fitness.h>
#include <geevo/generate.h>
#include <geevo/model.h>
#include <geevo/outcome.h>
#include <geevo/play.h>
#include <geevo/report.h>
#include <geevo/scenario.h>
#include <geevo/simulate.h>
#include <geevo/simulation.h>
#include <geevo/study.h>

#endif
