// Small files for the page to open.
import {execFileSync} from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import {ROOT, scratchFile} from './site.mjs';

export const FLOOR = {name: 'floor', type: 'static', shape: {box: [200, 1, 200]}, position: [0, -0.5, 0]};

/** A cube of 1 m on the floor, in the middle of the view. */
export const cubeScene = (name = 'cube') =>
  JSON.stringify({
    camera: {position: [0, 2, 5], target: [0, 0.5, 0]},
    bodies: [FLOOR, {name, shape: {box: [1, 1, 1]}, position: [0, 0.5, 0]}],
  });

/** A zip archive of one file. */
export function zipped(archive, name, contents) {
  const file = scratchFile(archive, '');
  const script = 'import sys, zipfile; zipfile.ZipFile(sys.argv[1], "w").writestr(sys.argv[2], sys.stdin.read())';
  execFileSync('python3', ['-c', script, file, name], {input: contents});
  return file;
}

/** A tetrahedron with edges of 1, 2 and 3 along the axes, in each format: the files to open together, by its name. */
export function tetrahedra() {
  const seed = (name) => fs.readFileSync(path.join(ROOT, 'tests/fuzz/seeds', name), 'utf8');
  const header = fs.readFileSync(path.join(ROOT, 'tests/support/format_samples.hpp'), 'utf8');
  const literal = (name) => new RegExp(`${name} = R"\\((.*?)\\)";`, 's').exec(header)[1];
  const buffer = Buffer.concat([
    Buffer.from(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3).buffer),
    Buffer.from(Uint16Array.of(0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3).buffer),
  ]);
  const gltf = (uri) =>
    JSON.stringify({
      asset: {version: '2.0'},
      scenes: [{nodes: [0]}],
      nodes: [{mesh: 0}],
      meshes: [{primitives: [{attributes: {POSITION: 0}, indices: 1}]}],
      accessors: [
        {bufferView: 0, componentType: 5126, count: 4, type: 'VEC3'},
        {bufferView: 1, componentType: 5123, count: 12, type: 'SCALAR'},
      ],
      bufferViews: [
        {buffer: 0, byteLength: 48},
        {buffer: 0, byteOffset: 48, byteLength: 24},
      ],
      buffers: [{uri, byteLength: 72}],
    });
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const json = Buffer.from(gltf().padEnd(1024));
  const glb = [
    Buffer.from('glTF'),
    words(2, 1124, 1024),
    Buffer.from('JSON'),
    json,
    words(72),
    Buffer.from('BIN\0'),
    buffer,
  ];
  const obj = 'mtllib a.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n';
  return {
    'a.obj': [scratchFile('a.obj', obj), scratchFile('a.mtl', 'newmtl red\nKd 1 0 0\n')],
    'a.stl': [scratchFile('a.stl', seed('tetrahedron.stl'))],
    'a.ply': [scratchFile('a.ply', seed('tetrahedron.ply'))],
    'a.3mf': [zipped('a.3mf', '3D/3dmodel.model', seed('tetrahedron.model'))],
    'a.gltf': [scratchFile('a.gltf', gltf('a%20b.bin')), scratchFile('a b.bin', buffer)],
    'a.glb': [scratchFile('a.glb', Buffer.concat(glb))],
    'a.dae': [scratchFile('a.dae', literal('kCollada'))],
    'a.fbx': [scratchFile('a.fbx', literal('kFbx'))],
  };
}

/** A ring of 2 n² triangles, as OBJ text. */
export function torus(n) {
  const lines = [];
  const index = (i, j) => 1 + (i % n) * n + (j % n);
  for (let i = 0; i < n; ++i) {
    for (let j = 0; j < n; ++j) {
      const [u, v] = [i, j].map((step) => (2 * Math.PI * step) / n);
      const radius = 1 + 0.3 * Math.cos(v);
      lines.push(
        `v ${[radius * Math.cos(u), 0.3 * Math.sin(v), radius * Math.sin(u)].map((x) => x.toFixed(6)).join(' ')}`,
      );
    }
  }
  for (let i = 0; i < n; ++i) {
    for (let j = 0; j < n; ++j)
      lines.push(`f ${index(i, j)} ${index(i, j + 1)} ${index(i + 1, j + 1)} ${index(i + 1, j)}`);
  }
  return lines.join('\n');
}
