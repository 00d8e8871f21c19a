import { Group, Text } from '@mantine/core';

export const Brand = () => (
  <Group gap={10}>
    <img src="/logo.svg" alt="" width={28} height={28} />
    <Text fw={650} fz={18} lts={-0.3}>
      Malote
    </Text>
  </Group>
);
