import { BarChart, ChartTooltip, LineChart } from '@mantine/charts';
import { SegmentedControl } from '@mantine/core';
import { useState } from 'react';
import type { Analytics } from '#client/index.js';
import { formatCompact, formatCount, formatDuration, sentenceCase } from '../ui/format.js';
import { Panel } from '../ui/page.js';
import { STATUS_LOOKS } from '../ui/status.js';
import { periodsOf, type Range } from './periods.js';

const OUTCOMES = (['delivered', 'dead_letter', 'retry_wait', 'pending', 'suppressed'] as const).map((name) => ({
  name,
  label: sentenceCase(name),
  color: `${STATUS_LOOKS[name].color}.5`,
}));

const PERCENTILES = [
  { name: 'p50', color: 'cyan.5' },
  { name: 'p95', color: 'indigo.5' },
  { name: 'p99', color: 'grape.5' },
];

const LATENCIES = [
  { value: 'responseTime', label: 'Response time' },
  { value: 'acceptedToDelivered', label: 'End to end' },
] as const;

const frameOf = (range: Range, series: typeof PERCENTILES, valueFormatter: (value: number) => string) =>
  ({
    h: 260,
    dataKey: 'start',
    series,
    valueFormatter,
    withLegend: true,
    legendProps: { verticalAlign: 'bottom', itemSorter: null },
    tickLine: 'none',
    gridColor: 'var(--line)',
    strokeDasharray: '0',
    xAxisProps: { tickFormatter: range.tickOf, minTickGap: 28, interval: 'equidistantPreserveStart' },
    tooltipProps: {
      content: ({ label, payload }) =>
        label && (
          <ChartTooltip
            label={`${range.nameOf(String(label))} UTC`}
            payload={payload}
            series={series}
            valueFormatter={valueFormatter}
          />
        ),
    },
  }) satisfies Partial<Parameters<typeof LineChart>[0]>;

export function Charts({ analytics, range }: { analytics: Analytics; range: Range }) {
  const [latency, setLatency] = useState<(typeof LATENCIES)[number]['value']>('responseTime');
  const periods = periodsOf(analytics, range);
  return (
    <div className="columns wide">
      <Panel title="Outcomes">
        <BarChart
          {...frameOf(range, OUTCOMES, formatCount)}
          type="stacked"
          yAxisProps={{ tickFormatter: formatCompact, allowDecimals: false, width: 44, interval: 0 }}
          data={periods.map(({ start, figures }) => ({ start, ...figures?.byStatus }))}
        />
      </Panel>
      <Panel
        title="Latency"
        aside={
          <SegmentedControl
            size="xs"
            my={-6}
            aria-label="Latency"
            data={[...LATENCIES]}
            value={latency}
            onChange={setLatency}
          />
        }
      >
        <LineChart
          {...frameOf(range, PERCENTILES, formatDuration)}
          curveType="monotone"
          connectNulls={false}
          dotProps={{ r: 2, strokeWidth: 0 }}
          yAxisProps={{ width: 60, interval: 0 }}
          data={periods.map(({ start, figures }) => ({ start, ...figures?.[latency] }))}
        />
      </Panel>
    </div>
  );
}
