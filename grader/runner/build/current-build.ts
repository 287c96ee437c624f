// The grader's one way to the build cache, which is plain JavaScript because it runs first.
export {
  cacheDir,
  dependencyVersions,
  ensureBuild,
  packageFolder,
} from "../../../bin/build-cache.js";
