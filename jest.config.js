const typescript = {
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '\\.ts$': '@swc/jest' },
  modulePathIgnorePatterns: ['<rootDir>/dist'],
  moduleNameMapper: {
    '^#(adapters|client|domain|local|log|runtime|store)/(.*)\\.js$': '<rootDir>/libs/$1/$2.ts',
    '^(\\.{1,2}/.*)\\.js$': ['$1.ts', '$1.js'],
  },
};

export default {
  testTimeout: 120_000,
  // A test that fails before closing its receiver must not hang the run. Child processes end with it.
  forceExit: true,
  projects: [
    { ...typescript, displayName: 'unit', testMatch: ['<rootDir>/{src,libs,bench,console}/**/*.spec.ts'] },
    {
      ...typescript,
      displayName: 'e2e',
      testMatch: ['<rootDir>/test/**/*{.,-}{spec,test}.ts'],
      globalSetup: '<rootDir>/test/support/global-setup.js',
      globalTeardown: '<rootDir>/test/support/global-teardown.js',
    },
  ],
};
