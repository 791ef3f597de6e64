/* The dashboard's panels. Each draws within `area`, from made-up figures that depend on the time alone. */
#ifndef FRISKET_SAMPLE_DASHBOARD_H
#define FRISKET_SAMPLE_DASHBOARD_H

#include "page.h"

/* A signal that wanders between 0 and 1. Each `channel` has its own. */
float reading(int channel, float at);

bool rect_contains(fsk_rect rect, fsk_point point);

/* charts.c */
void sparkline(const sample_page *page, fsk_rect area, int channel, uint32_t rgb);
void traffic_chart(const sample_page *page, fsk_rect area);
void region_ring(const sample_page *page, fsk_rect area);
void response_bars(const sample_page *page, fsk_rect area);

/* table.c. It drifts up and down until the wheel is turned over it. */
typedef struct table_scroll {
    float offset;
    bool by_hand;
} table_scroll;

void service_table(const sample_page *page, fsk_rect area, table_scroll *scroll, float wheel);

#endif
